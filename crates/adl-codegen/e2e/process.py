"""A server process with a log file."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self

from report import Failure, require

START_SECONDS = 120


class Process:
    def __init__(self, argv: Sequence[str], folder: Path, environment: Mapping[str, str], log: Path) -> None:
        self.log_file = log
        with log.open("wb") as output:
            self._child = subprocess.Popen(
                argv,
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    def log(self) -> str:
        return self.log_file.read_text(errors="replace")

    def exit_code(self) -> int | None:
        return self._child.poll()

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        """Returns once it is ready or has ended."""
        deadline = time.monotonic() + START_SECONDS
        while self.exit_code() is None and not is_ready():
            require(time.monotonic() < deadline, f"not ready after {START_SECONDS} s; see {self.log_file}")
            time.sleep(0.1)

    def terminate(self) -> int:
        self._child.terminate()
        try:
            return self._child.wait(30)
        except subprocess.TimeoutExpired:
            raise Failure("still running 30 s after SIGTERM") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # It leads a group of its own, so this ends what it started and nothing else.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
