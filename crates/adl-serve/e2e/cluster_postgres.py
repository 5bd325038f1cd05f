"""A real PostgreSQL in a temporary folder, on a free loopback port.

Usage: cluster_postgres.py -- COMMAND...

Runs the command with a superuser's URL in ADL_TEST_POSTGRES, and passes on its exit code. It needs
`need_postgres` of .ci/lib.sh.
"""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

HOST = "127.0.0.1"


class PostgresError(Exception):
    pass


class Postgres:
    """Runs while it is entered."""

    def __init__(self) -> None:
        initdb = shutil.which("initdb")
        if not initdb:
            raise PostgresError("initdb is not on PATH; see need_postgres in .ci/lib.sh")
        self._programs = Path(initdb).resolve().parent
        # PostgreSQL refuses to run as root.
        nobody = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        self._account: dict[str, Any] = (
            {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []} if nobody else {}
        )
        # Without one, any local user would be its superuser.
        self.password = secrets.token_hex(16)
        with socket.socket() as probe:
            probe.bind((HOST, 0))
            self.port: int = probe.getsockname()[1]
        self.url = f"postgres://postgres:{self.password}@{HOST}:{self.port}/postgres"

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="adl-postgres-"))
        self._data = self._folder / "data"
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if (self._data / "postmaster.pid").exists():
                self.stop("immediate")
        finally:
            shutil.rmtree(self._folder, ignore_errors=True)

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self, mode: str) -> None:
        """`fast` closes connections in good order; `immediate` is a crash, and the next start recovers."""
        self._run("pg_ctl", "stop", "--wait", f"--mode={mode}")

    def query(self, sql: str) -> list[list[str]]:
        output = self._run(
            "psql", "--no-psqlrc", "--quiet", "--no-align", "--tuples-only", "-c", sql, self.url
        )
        return [line.split("|") for line in output.splitlines()]

    def _create(self) -> None:
        (self._folder / "password").write_text(self.password)
        if self._account:
            for path in (self._folder, self._folder / "password"):
                os.chown(path, self._account["user"], self._account["group"])
            self._require_reach()
        options = ("--auth=scram-sha-256", "--pwfile=password", "--encoding=UTF8", "--no-locale", "--no-sync")
        self._run("initdb", "--username=postgres", *options)
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '{HOST}'\nport = {self.port}\n")
            # Each store keeps several connections, and tests open many stores at once.
            settings.write("unix_socket_directories = ''\nmax_connections = 300\n")

    def _require_reach(self) -> None:
        """A copy elsewhere would not help, since conda-forge's build knows its files by their full paths."""
        try:
            self._run("initdb", "--version")
        except PermissionError:
            raise PostgresError(
                f"the user nobody can't run {self._programs}/initdb, and PostgreSQL won't run as root. "
                "Install it in a folder that all may enter, or run this as another user"
            ) from None

    def _run(self, program: str, *arguments: str) -> str:
        done = subprocess.run(
            [self._programs / program, *arguments],
            cwd=self._folder,
            env={"PATH": os.environ["PATH"], "PGDATA": str(self._data), "LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
            **self._account,
        )
        if done.returncode != 0:
            log = self._folder / "log"
            said = done.stdout + done.stderr + (log.read_text()[-2000:] if log.exists() else "")
            raise PostgresError(f"{program} ended with {done.returncode}:\n{said}")
        return done.stdout


def exit_on_sigterm() -> None:
    """Unwinds the stack, since PostgreSQL has a session of its own and would outlive this process."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))


def main(arguments: list[str]) -> int:
    if len(arguments) < 2 or arguments[0] != "--":
        sys.exit(__doc__)
    exit_on_sigterm()
    with Postgres() as postgres:
        code = subprocess.call(arguments[1:], env={**os.environ, "ADL_TEST_POSTGRES": postgres.url})
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (OSError, PostgresError) as error:
        sys.exit(f"error: {error}")
