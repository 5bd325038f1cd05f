"""The processes of a cluster, and A2A's HTTP+JSON binding as far as the check needs it."""

import json
import os
import subprocess
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from urllib.parse import urlsplit

from hooked import Json
from process import Process
from report import require, require_equal, tail

ADL = Path(os.environ.get("ADL") or Path(__file__).resolve().parents[3] / "target/debug/adl").resolve()
# Only so that a hang ends as a failure.
PATIENCE = 90


def named(name: str, environment: Mapping[str, str]) -> dict[str, str]:
    """The model and the shop tell processes apart by their keys."""
    return {**environment, "A2A_AGENT_CLIENT_API_KEY": name, "SHOP_TOKEN": name}


def operate(folder: Path, environment: Mapping[str, str], *arguments: str) -> Json:
    argv = [str(ADL), *arguments, "--format", "json"]
    done = subprocess.run(
        argv,
        cwd=folder,
        env=named("operator", environment),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )
    require_equal(done.returncode, 0, f"after {done.stderr}{done.stdout}the exit code of {arguments}")
    return json.loads(done.stdout)


class Node(Process):
    def __init__(self, name: str, arguments: list[str], folder: Path, environment: Mapping[str, str]) -> None:
        super().__init__([str(ADL), *arguments], folder, named(name, environment), folder / f"{name}.log")
        self.name = name

    def events(self, name: str) -> list[Json]:
        # The last line may be half written.
        lines = [line for line in self.log().split("\n")[:-1] if line.startswith("{")]
        return [entry for entry in map(json.loads, lines) if entry["event"] == name]

    def wait_for(self, event: str) -> Json:
        self.wait_until(lambda: bool(self.events(event)))
        self.require_alive()
        return self.events(event)[0]

    def require_alive(self) -> None:
        if (code := self.exit_code()) is not None:
            require(False, f"{self.name} has ended with {code}:\n{tail(self.log(), 10)}")

    def send_signal(self, number: int) -> None:
        self._child.send_signal(number)


class Client:
    def __init__(self, server: Node) -> None:
        self.server = server
        self._address = urlsplit(server.wait_for("listening")["url"]).netloc

    def _open(self, path: str, body: Json | None = None) -> HTTPResponse:
        connection = HTTPConnection(self._address, timeout=PATIENCE)
        headers = {"A2A-Version": "1.0", "Content-Type": "application/json", "Connection": "close"}
        connection.request("POST" if body else "GET", f"/a2a/{path}", body and json.dumps(body), headers)
        response = connection.getresponse()
        if response.status != 200:
            require(False, f"{self.server.name} answers {path} with {response.status}: {response.read()!r}")
        return response

    def _call(self, path: str, body: Json | None = None) -> Json:
        with closing(self._open(path, body)) as response:
            return json.load(response)

    def send(self, tag: str) -> str:
        """Gives the task's id."""
        message = {"messageId": tag, "role": "ROLE_USER", "parts": [{"text": f"Buy {tag}."}]}
        body = {"message": message, "configuration": {"returnImmediately": True}}
        return self._call("message:send", body)["task"]["id"]

    def get(self, task: str) -> Json:
        return self._call(f"tasks/{task}")

    def count(self, state: str) -> int:
        return self._call(f"tasks?pageSize=1&status=TASK_STATE_{state}")["totalSize"]

    def subscribe(self, task: str) -> HTTPResponse:
        """The few events wait in the socket until `read_events`."""
        return self._open(f"tasks/{task}:subscribe")


def read_events(stream: HTTPResponse) -> list[Json]:
    events, silences = [], 0
    with closing(stream):
        for line in stream:
            if line.startswith(b"data:"):
                events.append(json.loads(line[5:]))
            # Keep-alive comments would keep the socket from ever timing out.
            silences += line.startswith(b":")
            require(silences < 12, f"the stream does not end after {events}")
    return events
