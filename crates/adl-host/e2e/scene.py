"""What one check has: a folder with a manifest and a store, a model, servers, and `adl`."""

import json
import os
import subprocess
import threading
from contextlib import ExitStack
from pathlib import Path

from hooked import HookedServer, Json, Moment
from planned_model import Call, PlannedModel
from real_servers import Servers, remote
from report import require, require_equal
from tap import Tap

ADL = Path(__file__).resolve().parents[3] / "target/debug/adl"
GOAL = "Run the errand."
# Only so that a hang ends as a failure.
PATIENCE = 60
EXIT_CODES = {"completed": 0, "failed": 1, "cancelled": 1, "paused": 3}
RUN = ("run", "agent.yaml", "--goal", GOAL)
Child = subprocess.Popen[str]


class Scene:
    def __init__(self, folder: Path, stack: ExitStack) -> None:
        self.folder, self.stack = folder, stack
        self.servers = Servers(folder)
        self.model = stack.enter_context(PlannedModel())
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(folder), **self.model.environment()}
        self.environment["ADL_STORE"] = str(folder / "store/runs.db")
        self.printed = ""

    def tapped(self, name: str) -> Tap:
        return self.stack.enter_context(Tap(self.stack.enter_context(self.servers.listening(name))))

    def shop(self, plan: list[Call], **host: object) -> Tap:
        """Defines an agent whose one server is the shop, over HTTP."""
        tap = self.tapped("shop")
        self.define([remote("shop", tap.port)], plan, None, **host)
        return tap

    def define(self, servers: list[Json], plan: list[Call], mcp: Json | None = None, **host: object) -> None:
        self.model.plan = plan
        settings = {"enabled": True, "endpoint": "/mcp", "servers": servers, **(mcp or {})}
        manifest = {
            "apiVersion": "adl.inference-gateway.com/v1",
            "kind": "Agent",
            "metadata": {"name": "errands", "description": "Runs errands", "version": "1.0.0"},
            "spec": {
                "capabilities": {"streaming": True, "pushNotifications": False},
                "server": {"port": 8080},
                "language": {"typescript": {"packageName": "errands", "nodeVersion": "24"}},
                "agent": {"provider": "openai", "model": "planned", "systemPrompt": "Help.", "mcp": settings},
                "x-host": {"policy": {"default": "allow"}, **host},
            },
        }
        (self.folder / "agent.yaml").write_text(json.dumps(manifest, indent=2))

    def spawn(self, *arguments: str, terminal: int | None = None) -> Child:
        child = subprocess.Popen(
            [ADL, *arguments, "--format", "json"],
            cwd=self.folder,
            env=self.environment,
            stdin=terminal or subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=terminal or subprocess.PIPE,
            text=True,
        )
        self.stack.callback(child.kill)
        return child

    def wait(self, child: Child) -> tuple[str, str]:
        output, errors = child.communicate(timeout=PATIENCE)
        self.printed += output + (errors or "")
        return output, errors or ""

    def report(self, child: Child, status: str) -> Json:
        output, errors = self.wait(child)
        require_equal(child.returncode, EXIT_CODES[status], f"after {errors}{output}the exit code")
        report: Json = json.loads(output)
        require_equal(report["status"], status, f"in {output} the status")
        return report

    def run(self, status: str, *options: str) -> Json:
        return self.report(self.spawn(*RUN, *options), status)

    def resume(self, run: Json, status: str, *options: str) -> Json:
        return self.report(self.spawn("resume", run["id"], *options), status)

    def runs(self, *arguments: str) -> Json:
        output, errors = self.wait(child := self.spawn("runs", *arguments))
        require_equal(child.returncode, 0, f"after {errors}the exit code")
        result: Json = json.loads(output)
        return result


def pending(run: Json, kind: str) -> Json:
    items: list[Json] = [item for item in run["pending"] if item["kind"] == kind]
    require_equal(len(items), 1, f"in {run} the number of {kind} items")
    return items[0]


def approve(run: Json, kind: str = "approval") -> tuple[str, str]:
    return "--approve", pending(run, kind)["id"]


def answer(run: Json, name: str) -> tuple[str, str]:
    return "--answer", f"{pending(run, 'input')['id']}={json.dumps({'name': name})}"


class Gate:
    """Holds a server's requests, or those of one MCP method, until it is opened."""

    def __init__(self, server: HookedServer, method: str | None = None) -> None:
        self._reached, self._opened = threading.Event(), threading.Event()

        def hold(moment: Moment, body: Json) -> None:
            if moment == "after" and body.get("method") == method:
                self._reached.set()
                self._opened.wait(PATIENCE)

        server.hook = hold

    def wait(self) -> None:
        require(self._reached.wait(PATIENCE), "the request never came")

    def open(self) -> None:
        self._opened.set()
