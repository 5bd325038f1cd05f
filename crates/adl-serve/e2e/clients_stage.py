"""What one check has: a folder, a model, the shop, and `adl serve`."""

import json
import os
import subprocess
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import httpx
from hooked import Json
from loopback import HOST, free_port, is_listening
from process import Process
from real_servers import Servers, remote
from report import require, require_equal, tail
from scene import ADL as BUILT
from scene import Scene
from tap import Tap

ADL = str(Path(os.environ.get("ADL", BUILT)).resolve())
# Only so that a hang ends as a failure.
PATIENCE = 20
CARD = "/.well-known/agent-card.json"
# Made once, since each client would load the certificates anew.
TLS = httpx.create_ssl_context(trust_env=False)
Headers = Mapping[str, str]


def fresh() -> str:
    return uuid.uuid4().hex[:12]


def message(content: str | Json = "Run the errand.", task: Json | None = None, **more: object) -> Json:
    """The parameters of SendMessage."""
    part = {"text": content} if isinstance(content, str) else {"data": content}
    reply = {"taskId": task["id"], "contextId": task["contextId"]} if task else {}
    return {"message": {"messageId": fresh(), "role": "ROLE_USER", "parts": [part], **reply, **more}}


def at_once(params: Json) -> Json:
    return {**params, "configuration": {"returnImmediately": True}}


def state(task: Json) -> str:
    return str(task["status"]["state"]).removeprefix("TASK_STATE_")


def in_state(task: Json, expected: str) -> Json:
    require_equal(state(task), expected, f"in {task} the state")
    return task


def said(task: Json) -> str:
    return "".join(part.get("text", "") for part in task["status"]["message"]["parts"])


def item(task: Json) -> Json:
    data: Json = next(part["data"] for part in task["status"]["message"]["parts"] if "data" in part)
    return data


def eventually(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not holds():
        require(time.monotonic() < deadline, f"after {PATIENCE} s, still not: {what}")
        time.sleep(0.02)


class Served(Process):
    """The server, and plain HTTP for what no client would send."""

    def __init__(self, stage: "Stage", options: tuple[str, ...]) -> None:
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        client = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False, verify=TLS)
        self.http = stage.stack.enter_context(client)
        argv = [ADL, "serve", "--port", str(self.port), *options]
        super().__init__(argv, stage.folder, stage.environment, stage.folder / f"serve-{self.port}.log")

    def post(self, method: str, params: object, headers: Headers | None = None) -> httpx.Response:
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        return self.http.post("/a2a", json=body, headers={"A2A-Version": "1.0", **(headers or {})})

    def rpc(self, method: str, params: object, headers: Headers | None = None) -> Json:
        response = self.post(method, params, headers)
        require(response.is_success and "result" in response.json(), f"{method} gave {response.text}")
        result: Json = response.json()["result"]
        return result

    def code(self, method: str, params: object, headers: Headers | None = None) -> int | None:
        error: Json = self.post(method, params, headers).json().get("error", {})
        return error.get("code")

    def send(self, params: Json, expected: str, headers: Headers | None = None) -> Json:
        return in_state(self.rpc("SendMessage", params, headers)["task"], expected)

    def reaches(self, task: Json, expected: str) -> Json:
        eventually(lambda: state(self.rpc("GetTask", {"id": task["id"]})) == expected, expected)
        return self.rpc("GetTask", {"id": task["id"]})

    def begin_to_stop(self) -> None:
        self._child.terminate()
        eventually(lambda: '"draining"' in self.log(), "draining")

    def has_stopped(self) -> None:
        require_equal(self._child.wait(PATIENCE), 0, "the exit code")

    def stop(self) -> None:
        require_equal(self.terminate(), 0, "the exit code")

    def crash(self) -> None:
        self._child.kill()
        self._child.wait()


class Stage(Scene):
    def __init__(self, folder: Path, stack: ExitStack, servers: Servers, shop: int) -> None:
        super().__init__(folder, stack)
        # All checks share one shop, which is slow to start, and tell their effects apart by tags.
        self.servers, self.entry, self._shop = servers, remote("shop", shop), shop
        self._started: list[Served] = []

    def plan(self, *tools: str, **arguments: object) -> str:
        """Has the model call the shop's tools, and gives the tag of their effects."""
        tag = fresh()
        self.model.plan = [(f"shop__{tool}", {"tag": tag, "rounds": 1, **arguments}) for tool in tools]
        return tag

    def effects(self, tag: str) -> list[str]:
        return [line.split()[0] for line in self.servers.effects() if line.endswith(tag)]

    def tapped_shop(self) -> Tap:
        tap = self.stack.enter_context(Tap(self._shop))
        self.entry = remote("shop", tap.port)
        return tap

    def write(self, spec: Json | None = None, **host: object) -> None:
        self.define([self.entry], self.model.plan, None, **host)
        manifest = json.loads((path := self.folder / "agent.yaml").read_text())
        manifest["spec"] |= spec or {}
        path.write_text(json.dumps(manifest, indent=2))

    def serve(self, *options: str, spec: Json | None = None, **host: object) -> Served:
        self.write(spec, **host)
        self._started.append(server := self.stack.enter_context(Served(self, options)))
        eventually(lambda: server.exit_code() is not None or is_listening(server.port), "listening")
        require(server.exit_code() is None, f"it did not start: {server.log()}")
        return server

    def adl(self, *arguments: str, code: int = 0) -> subprocess.CompletedProcess[str]:
        ended = subprocess.run(
            [ADL, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
            check=False,
        )
        require_equal(ended.returncode, code, f"after {ended.stderr}{ended.stdout}the exit code")
        return ended

    def ask(self, *arguments: str) -> Any:
        return json.loads(self.adl(*arguments, "--format", "json").stdout)

    def log_tail(self) -> str:
        return tail("".join(server.log() for server in self._started), 15)
