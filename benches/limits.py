"""Time and peak memory of `adl validate` past each limit, and as files grow below them.

Usage: python3 benches/limits.py target/release/adl
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

HEAD = """apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata: {name: tides, description: Reports tide times, version: 1.0.0}
spec:
  capabilities: {streaming: true, pushNotifications: false}
  server: {port: 8080}
  language: {go: {module: example.com/tides, version: "1.26"}}
"""

Pieces = Iterable[str]


def repeat(start: str, piece: Callable[[int], str], count: int, end: str = "") -> Iterator[str]:
    """Yields the file in pieces, since a child's peak memory starts from its parent's."""
    yield start
    yield from map(piece, range(count))
    yield end


def alias_level(level: int) -> str:
    return f"a{level + 1}: &a{level + 1} [{f'*a{level}, ' * 9}]\n"


def tool(number: int) -> str:
    schema = "{type: object, properties: {day: {type: string}}}"
    return f"  - {{id: t{number}, name: t{number}, description: A tool, tags: [a], schema: {schema}}}\n"


PAST_A_LIMIT: dict[str, Pieces] = {
    "100 MB file": repeat("", lambda _: "#" * 999 + "\n", 100_000),
    "100,000 nested `[`": repeat("a: ", lambda _: "[", 100_000),
    "100,000 nested `- `": repeat("", lambda _: "- ", 100_000),
    "aliases, 10 levels of 9": repeat("a0: &a0 x\n", alias_level, 10),
    "5,000 aliases of 1 MB": repeat(f"a: &a {'x' * 10**6}\nb: [", lambda _: "*a, ", 5000, "]"),
    "too deep after 8 MB of items": repeat("a:\n", lambda _: "- 1\n", 2_000_000, "- " * 200),
}

GROWING: dict[str, Callable[[int], Pieces]] = {
    "valid tools": lambda n: repeat(HEAD + "  tools:\n", tool, n),
    "unknown keys": lambda n: repeat(HEAD, lambda i: f"  setting{i}: 1\n", n),
    "wrong types on one line": lambda n: repeat(HEAD + "  acronyms: [", lambda i: f"{i}, ", n, "]"),
    "duplicate keys": lambda n: repeat(HEAD, lambda _: "  x-a: 1\n", n),
    "secrets": lambda n: repeat(HEAD + "  config:\n", lambda i: f"    s{i}: {{password: made-up-{i}}}\n", n),
    "placeholders in one text": lambda n: repeat(
        HEAD + "  config:\n    a:\n      b: |\n", lambda i: f"        ${{env:V{i}}}\n", n
    ),
    "idle suppressions": lambda n: repeat(HEAD, lambda i: f"  x-{i}: 1 # adl: ignore[unknown-key]\n", n),
}


def measure(adl: str, pieces: Pieces, folder: Path) -> tuple[float, float, Path]:
    """Seconds and megabytes of the fastest of three runs, and the report."""
    manifest, report = folder / "agent.yaml", folder / "report"
    with manifest.open("w") as file:
        file.writelines(pieces)
    runs = []
    for _ in range(3):
        with report.open("w") as output:
            start = time.perf_counter()
            child = subprocess.Popen([adl, "validate", manifest], stdout=output)
            _, status, usage = os.wait4(child.pid, 0)
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            sys.exit(f"adl ended with status {status}")
        runs.append((time.perf_counter() - start, usage.ru_maxrss / 1000))
    return (*min(runs), report)


def main(adl: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        print("| Past a limit | Seconds | MB |\n|---|---|---|")
        for name, pieces in PAST_A_LIMIT.items():
            seconds, megabytes, report = measure(adl, pieces, Path(folder))
            if "limit-exceeded" not in report.read_text():
                sys.exit(f"{name} was not refused")
            print(f"| {name} | {seconds:.2f} | {megabytes:.0f} |")
        print("\n| A file with | 10,000 | 40,000 |\n|---|---|---|")
        for name, build in GROWING.items():
            results = (measure(adl, build(count), Path(folder)) for count in (10_000, 40_000))
            print(f"| {name} | " + " | ".join(f"{s:.2f} s, {mb:.0f} MB" for s, mb, _ in results) + " |")


if __name__ == "__main__":
    main(sys.argv[1])
