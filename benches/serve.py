"""Compares `adl serve` with a minimal agent on the official Python A2A SDK, both on SQLite.

Also measures its memory with many paused runs. Prints Markdown. Needs Linux and Python's venv.
"""

import argparse
import asyncio
import json
import math
import os
import re
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

import peers
from compare import against, build, positive, table
from peers import Command
from serve_http import ANSWER, HOST, PAUSE, Connection, Json, model

SDK = "a2a-sdk[http-server,sqlite]==1.4.1"
PEER_PACKAGES = (
    SDK,
    "SQLAlchemy==2.1.9",
    "aiosqlite==0.22.1",
    "uvicorn==0.58.0",
    "uvloop==0.23.0",
    "httptools==0.9.0",
)
ADL, PEER = "`adl serve`", f"a2a-sdk {SDK.partition('==')[2]}"
TARGET_RATIO = 5
MAX_MEGABYTES = 100
CONNECTIONS = 32
COMPLETED, ASKING = "TASK_STATE_COMPLETED", "TASK_STATE_INPUT_REQUIRED"


def manifest(has_tool: bool) -> str:
    spec: Json = {
        "capabilities": {"streaming": True, "pushNotifications": False},
        "server": {"port": 8080},
        "language": {"typescript": {"packageName": "tides", "nodeVersion": "24"}},
        "agent": {"provider": "openai", "model": "instant", "systemPrompt": "Answer briefly."},
    }
    if has_tool:
        schema = {"type": "object", "properties": {}}
        tool = {
            "id": "book",
            "name": "book",
            "description": "Books a berth.",
            "tags": ["sea"],
            "schema": schema,
        }
        host = {"policy": {"default": "ask", "approver": "caller"}, "tools": {"book": {"command": ["cat"]}}}
        spec |= {"tools": [tool], "x-host": host}
    metadata = {"name": "tides", "description": "Reports the next high tide", "version": "1.0.0"}
    head = {"apiVersion": "adl.inference-gateway.com/v1", "kind": "Agent", "metadata": metadata}
    return json.dumps({**head, "spec": spec})


async def call(connection: Connection, method: str, params: Json) -> Json:
    reply = await connection.post("/a2a", {"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    if "result" not in reply:
        raise ValueError(f"{method} gave {reply}")
    result: Json = reply["result"]
    return result


async def send(connection: Connection, text: str, state: str, **more: str) -> None:
    """Only a task that comes back in `state`, and if completed with the model's answer, counts."""
    message = {"messageId": str(uuid.uuid4()), "role": "ROLE_USER", "parts": [{"text": text}], **more}
    task = (await call(connection, "SendMessage", {"message": message}))["task"]
    is_right = task["status"]["state"] == state
    if not is_right or state == COMPLETED and task["artifacts"][0]["parts"][0]["text"] != ANSWER:
        raise ValueError(f"expected {state}, and got {task}")


@dataclass
class Sample:
    latencies: list[float]
    seconds: float

    def rate(self) -> float:
        return len(self.latencies) / self.seconds


@dataclass
class Server:
    port: int
    pid: int
    database: Path

    async def load(self, connections: int, seconds: float, *, pausing: int | None = None) -> Sample:
        """Each connection sends a task as soon as its last is back: to complete, or at most `pausing` to pause."""
        text, state = (f"{PAUSE} a berth.", ASKING) if pausing else ("High tide in Leith?", COMPLETED)
        left = pausing or math.inf
        latencies: list[float] = []

        async def repeat(connection: Connection) -> None:
            nonlocal left
            with closing(connection):
                while left > 0 and (sent := time.perf_counter()) < start + seconds:
                    left -= 1
                    await send(connection, text, state)
                    latencies.append(time.perf_counter() - sent)

        opened = [await Connection.open(self.port) for _ in range(connections)]
        start = time.perf_counter()
        await asyncio.wait_for(asyncio.gather(*map(repeat, opened)), seconds + 60)
        return Sample(latencies, time.perf_counter() - start)

    def megabytes(self) -> tuple[float, float]:
        """Resident memory now, and at its peak."""
        sizes = dict(re.findall(r"(\w+):\s+(\d+) kB", Path(f"/proc/{self.pid}/status").read_text()))
        return int(sizes["VmRSS"]) * 1024 / 1e6, int(sizes["VmHWM"]) * 1024 / 1e6


def copy_runs(database: Path, count: int) -> None:
    """Adds copies of one run, under ids and contexts of their own."""
    with closing(sqlite3.connect(database, timeout=30)) as connection, connection:
        columns = [row[1] for row in connection.execute("PRAGMA table_info(adl_runs)")]
        values = ", ".join("?" if name in ("id", "label") else name for name in columns)
        ids = ((str(uuid.uuid4()), str(uuid.uuid4())) for _ in range(count))
        connection.executemany(f"INSERT INTO adl_runs SELECT {values} FROM adl_runs WHERE rowid = 1", ids)


@dataclass
class Bench:
    program: Path
    folder: Path
    model_port: int

    @asynccontextmanager
    async def started(self, name: str, command: Callable[[str, Path], Command]) -> AsyncIterator[Server]:
        with socket.socket() as probe:
            probe.bind((HOST, 0))
            port = probe.getsockname()[1]
        environment = {"PATH": os.environ["PATH"], "A2A_AGENT_CLIENT_API_KEY": "model-key"}
        environment["A2A_AGENT_CLIENT_BASE_URL"] = f"http://{HOST}:{self.model_port}/v1"
        database, log = self.folder / f"{name}.db", self.folder / f"{name}.log"
        with log.open("wb") as output:
            child = await asyncio.create_subprocess_exec(
                *command(str(port), database), env=environment, stdout=output, stderr=output
            )
        try:
            deadline = time.monotonic() + 60
            while True:
                try:
                    (await Connection.open(port)).close()
                    break
                except ConnectionError:
                    if child.returncode is not None or time.monotonic() > deadline:
                        raise ValueError(f"{name} did not start:\n{log.read_text()}") from None
                    await asyncio.sleep(0.1)
            yield Server(port, child.pid, database)
        finally:
            if child.returncode is None:
                child.kill()
            await child.wait()

    def adl(self, has_tool: bool) -> Callable[[str, Path], Command]:
        path = self.folder / "agent.yaml"
        path.write_text(manifest(has_tool))
        start: Command = [self.program, "serve", path, "--yes", "--max-rate", "1000000"]
        return lambda port, database: [*start, "--port", port, "--store", database]

    def peer(self) -> Callable[[str, Path], Command]:
        folder = peers.TOOLS / "a2a-sdk"
        install: Command = [
            folder / "bin/pip",
            "install",
            "-q",
            "--disable-pip-version-check",
            *PEER_PACKAGES,
        ]
        peers.install_once(folder, ["python3", "-m", "venv", folder], install)
        start: Command = [folder / "bin/python", Path(__file__).with_name("serve_peer.py")]
        return lambda port, database: [*start, port, str(self.model_port), database]

    async def rate(self, rounds: int, seconds: float) -> None:
        rows = []
        async with self.started("peer", self.peer()) as peer, self.started("adl", self.adl(False)) as adl:
            servers = {ADL: adl, PEER: peer}
            for connections in (1, CONNECTIONS):
                # Taking turns spreads a busy spell over both. The first turn warms up.
                turns = [
                    {name: await server.load(connections, length) for name, server in servers.items()}
                    for length in (1, *[seconds] * rounds)
                ][1:]
                rates = {name: statistics.median(turn[name].rate() for turn in turns) for name in servers}
                for name, rate in rates.items():
                    latencies = sorted(each for turn in turns for each in turn[name].latencies)
                    p50, p99 = (
                        latencies[math.ceil(len(latencies) * part) - 1] * 1000 for part in (0.5, 0.99)
                    )
                    ratio = rate / rates[PEER]
                    target = against(f"{TARGET_RATIO}x", ratio >= TARGET_RATIO) if name == ADL else ""
                    figures = [f"{rate:,.0f}", f"{p50:,.1f}", f"{p99:,.1f}", f"{ratio:.1f}x"]
                    rows.append([name, str(connections), *figures, target])
        title = f"Blocking `SendMessage` with one model call, {rounds} rounds of {seconds} s, {os.cpu_count()} cores"
        header = [
            "Server",
            "Connections",
            "Tasks a second",
            "p50, ms",
            "p99, ms",
            "Against the SDK",
            "Target",
        ]
        table(title, header, rows)

    async def memory(self, count: int, seconds: float) -> None:
        async with self.started("paused", self.adl(True)) as server:
            sizes = {"At the start": server.megabytes()}
            made = len((await server.load(CONNECTIONS, seconds, pausing=count)).latencies)
            copy_runs(server.database, count - made)
            # The server looks for due runs several times meanwhile.
            await asyncio.sleep(1)
            sizes[f"With {count:,} paused"] = server.megabytes()
            with closing(await Connection.open(server.port)) as connection:
                page = await call(connection, "ListTasks", {"status": ASKING, "pageSize": 100})
                if page["totalSize"] != count:
                    raise ValueError(f"the server lists {page['totalSize']} paused runs, not {count}")
                for task in page["tasks"]:
                    await send(connection, "yes", COMPLETED, taskId=task["id"])
            sizes[f"After listing them and finishing {len(page['tasks'])}"] = server.megabytes()
        rows = [
            [name, f"{now:.1f}", f"{peak:.1f}", against(f"under {MAX_MEGABYTES} MB", peak < MAX_MEGABYTES)]
            for name, (now, peak) in sizes.items()
        ]
        table("Runs that wait for an approval", [ADL, "Resident, MB", "Peak, MB", "Target"], rows)
        copied = f", and {count - made:,} copied from one of those in SQL" if made < count else ""
        print(f"\n{made:,} were made through this server's API{copied}.")


async def measure(program: Path, folder: Path, options: argparse.Namespace) -> None:
    async with await asyncio.start_server(model, HOST, 0, backlog=512) as listener:
        bench = Bench(program, folder, listener.sockets[0].getsockname()[1])
        if options.only != "memory":
            await bench.rate(options.rounds, options.seconds)
        if options.only != "rate":
            await bench.memory(options.paused, options.fill_seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--adl", type=Path, metavar="PATH", help="measure this program instead of building one"
    )
    parser.add_argument("--rounds", type=positive, default=3, help="timed rounds (3)")
    parser.add_argument("--seconds", type=positive, default=5, help="the length of a round (5)")
    parser.add_argument("--paused", type=positive, default=100_000, metavar="N", help="paused runs (100000)")
    parser.add_argument(
        "--fill-seconds",
        type=positive,
        default=180,
        metavar="SECONDS",
        help="how long to make paused runs through the API, before the rest are copied in SQL (180)",
    )
    parser.add_argument("--only", choices=("rate", "memory"), help="run this section")
    options = parser.parse_args()
    program = (options.adl or build()).resolve(strict=True)
    # Not the system's temporary folder, which may be in memory, where a commit costs nothing.
    (target := peers.ROOT / "target").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target) as folder:
        asyncio.run(measure(program, Path(folder), options))


if __name__ == "__main__":
    try:
        main()
    except (OSError, EOFError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {str(error) or type(error).__name__}")
