"""`vercel build`, then the function that it made, run from a folder that holds nothing else."""

import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from loopback import HOST, free_port
from project import HERE, Project, run
from report import Failure, Report, require, require_equal, tail
from serverless import AWKWARD, ENVIRONMENT, QUIET, Hosted, check_agent, deploy_calls, generate, surroundings

SETTINGS = {
    "project": "pilot-${STAGE}",
    "team": "harbour",
    "runtime": "nodejs",
    "regions": ["fra1"],
    "functions": {"memory": 2048, "maxDuration": 120},
    "environment": ENVIRONMENT,
}
# A release build of every dependency would take minutes, so the debug build takes its place.
CARGO = """#!/bin/sh
[ "$1" = build ] || exec "{cargo}" "$@"
mkdir -p target/release && cp "{binary}" target/release/
"""


def check(report: Report, language: str) -> None:
    project = Project(language, "vercel")
    project.clean()
    if language == "go":
        # Vercel's builder downloads any other Go than go.mod's, and builds without cgo.
        version = subprocess.check_output(["go", "env", "GOVERSION"], text=True).strip().removeprefix("go")
        project.language_block = {"go": {"module": "example.com/harbour/tide-agent", "version": version}}
        project.environment["CGO_ENABLED"] = "0"
    generate(project, {"type": "vercel", "vercel": SETTINGS})
    check_deploying(report, project)
    if language == "typescript":
        # Vercel follows imports to find a function's files, and not through the shared folder's link.
        project.prepare_commands = [["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts"]]
    with project.tool_filled_in(), tempfile.TemporaryDirectory() as scratch:
        project.build()
        build(project, Path(scratch))
        function = Path(scratch, "function")
        config = unpack(project, function)
        with report.check("the function has the manifest's limits"):
            require_equal((config["memory"], config["maxDuration"]), (2048, 120), "the pair of limits")
        with report.check("every path leads to the function, and no source is published"):
            check_routes(project.folder / ".vercel/output")
        plain = json.loads((project.folder / "vercel.json").read_text())["env"]
        with surroundings(project) as (model, issuer, variables):
            host = on_node if language == "typescript" else behind_proxy
            log = project.folder.parent / "vercel.log"
            with host(function, config["handler"], plain | variables, log) as agent:
                check_agent(report, agent, model, issuer)
    project.check_style_and_tests(report)


def check_deploying(report: Report, project: Project) -> None:
    with report.check("shellcheck"):
        project.run(["shellcheck", "scripts/deploy.sh"])
    with report.check("vercel.json keeps text, and holds no placeholder"):
        text = (project.folder / "vercel.json").read_text()
        require_equal(json.loads(text)["env"]["PLAIN"], AWKWARD, "the variable")
        require("${" not in text, "it holds a placeholder")
    with report.check("the script fills each placeholder, and passes a secret by its name"):
        calls = deploy_calls(project, {"STAGE": "test", "BERTH": "seven", "A2A_AUTH_KEY": "hush"})
        link, deploy = (call["words"][2:] for call in calls)
        require_equal(link, ["link", "--yes", "--project=pilot-test", "--scope=harbour"], "the first call")
        require("FILLED" in deploy and "A2A_AUTH_KEY" in deploy, f"it ran {deploy}")
        require_equal(calls[1]["filled"], f"seven {AWKWARD}", "the variable FILLED")
        require("hush" not in "".join(deploy), "the secret is among the arguments")


def build(project: Project, scratch: Path) -> None:
    """The project's settings stand in a file, as after `vercel pull`, so no account is needed."""
    (project.folder / ".vercel").mkdir()
    (project.folder / ".vercel/project.json").write_text(json.dumps({"settings": {"framework": None}}))
    environment = {**project.environment, **QUIET}
    if project.language == "rust":
        cargo = scratch / "cargo"
        cargo.write_text(CARGO.format(cargo=shutil.which("cargo"), binary=project.start_command[0]))
        cargo.chmod(0o755)
        # The builder puts $HOME/.cargo/bin first on PATH.
        (scratch / ".cargo").mkdir()
        (scratch / ".cargo/bin").symlink_to(scratch)
        environment |= {
            "HOME": str(scratch),
            "CARGO_HOME": os.environ.get("CARGO_HOME", str(Path.home() / ".cargo")),
            "RUSTUP_HOME": os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")),
            "PATH": f"{scratch}:{os.environ['PATH']}",
            "CARGO_TARGET_DIR": str(project.folder / "target"),
            "VERCEL_BUILD_IMAGE": "1",
        }
    run(
        ["vercel", "build", "--prod", "--global-config", str(scratch / "config")], project.folder, environment
    )


def unpack(project: Project, folder: Path) -> Any:
    [file] = (project.folder / ".vercel/output/functions").rglob(".vc-config.json")
    shutil.copytree(file.parent, folder)
    config = json.loads(file.read_text())
    for name, source in config.get("filePathMap", {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(project.folder / source, folder / name)
    return config


def check_routes(output: Path) -> None:
    published = {file.name for file in output.glob("static/**/*") if file.is_file()}
    require(published <= {"robots.txt"}, f"it publishes {published}")
    routes = json.loads((output / "config.json").read_text())["routes"]
    for path in ("/health", "/.well-known/agent-card.json", "/a2a"):
        route = next(each for each in routes if "dest" in each and re.fullmatch(each["src"], path))
        function = output / f"functions/{route['dest'].strip('/') or 'index'}.func"
        require(function.is_dir(), f"{path} takes {route}")


def on_node(folder: Path, handler: str, variables: Mapping[str, str], log: Path) -> Hosted:
    port = free_port()
    return Hosted(["node", str(HERE / "vercel_host.mjs"), handler, str(port)], folder, variables, log, port)


@contextmanager
def behind_proxy(folder: Path, handler: str, variables: Mapping[str, str], log: Path) -> Iterator[Hosted]:
    """Vercel's proxy starts the server, and then tells its own port through a socket."""
    path = str(folder.parent / "ipc")
    own = {"VERCEL_IPC_PATH": path, "A2A_SERVER_HOST": HOST}
    with socket.socket(socket.AF_UNIX) as ipc:
        ipc.bind(path)
        ipc.listen()
        ipc.settimeout(60)
        with (
            Hosted([str(folder / handler)], folder, {**variables, **own}, log, 0) as agent,
            ipc.accept()[0] as connection,
        ):
            agent.answers_at(announced_port(connection, agent))
            threading.Thread(target=drain, args=[connection.dup()], daemon=True).start()
            yield agent


def announced_port(connection: socket.socket, agent: Hosted) -> int:
    connection.settimeout(60)
    received = b""
    while chunk := connection.recv(65536):
        received += chunk
        if found := re.search(rb'"httpPort":\s*(\d+)\D', received):
            return int(found[1])
    raise Failure(f"it did not start: {received!r}\n{tail(agent.log())}")


def drain(connection: socket.socket) -> None:
    """The proxy reports each request, and would wait if nobody read that."""
    with connection:
        connection.settimeout(600)
        while connection.recv(65536):
            pass
