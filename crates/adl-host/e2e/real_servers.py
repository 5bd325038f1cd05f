"""MCP servers on the official SDKs, as processes and as entries of a manifest."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from loopback import HOST, free_port, is_listening
from process import Process
from report import require

HERE = Path(__file__).resolve().parent
MODULES = HERE.parents[2] / "target/tools/mcp/node_modules"
COMMANDS = {
    "shop": ["node", str(HERE / "servers/shop.cjs")],
    "desk": [sys.executable, str(HERE / "servers/desk.py")],
    "files": ["node", str(MODULES / "@modelcontextprotocol/server-filesystem/dist/index.js")],
}


class Servers:
    """Servers that write their side effects to one ledger."""

    def __init__(self, folder: Path) -> None:
        self._ledger = folder / "ledger"
        self._ledger.touch()
        self.environment = {"LEDGER": str(self._ledger), "NODE_PATH": str(MODULES)}

    def effects(self) -> list[str]:
        return self._ledger.read_text().splitlines()

    def finish_baking(self, tag: str) -> None:
        self._ledger.with_suffix(f".{tag}").touch()

    def stdio(self, name: str, argument: str = "stdio") -> dict[str, Any]:
        command, script = COMMANDS[name]
        entry = {"name": name, "transport": "stdio", "command": command, "args": [script, argument]}
        return {**entry, "env": dict(self.environment)}

    @contextmanager
    def listening(self, name: str, transport: str = "http") -> Iterator[int]:
        """Gives the port."""
        port, folder = free_port(), self._ledger.parent
        argv = [*COMMANDS[name], transport, str(port)]
        environment = {"PATH": os.environ["PATH"], **self.environment}
        with Process(argv, folder, environment, folder / f"{name}-{port}.log") as server:
            server.wait_until(lambda: is_listening(port))
            require(server.exit_code() is None, f"{name} did not start: {server.log()}")
            yield port


def remote(name: str, port: int, transport: str = "http", **more: object) -> dict[str, Any]:
    path = "sse" if transport == "sse" else "mcp"
    return {"name": name, "transport": transport, "url": f"http://{HOST}:{port}/{path}", **more}
