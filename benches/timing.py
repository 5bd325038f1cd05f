"""Whole-process wall time and peak memory of commands that take turns."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path

from peers import Command


def status(command: Command) -> int:
    return subprocess.run(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False
    ).returncode


def seconds(command: Command) -> float:
    start = time.perf_counter()
    code = status(command)
    elapsed = time.perf_counter() - start
    if code != 0:
        sys.exit(f"`{' '.join(map(str, command[:6]))}` ended with status {code}")
    return elapsed


def medians(commands: Mapping[str, Command], rounds: int) -> dict[str, float]:
    """Median seconds after one warm-up. Taking turns spreads a busy spell over all the commands."""
    turns = [{name: seconds(command) for name, command in commands.items()} for _ in range(rounds + 1)]
    return {name: statistics.median(turn[name] for turn in turns[1:]) for name in commands}


def megabytes(command: Command) -> float:
    """Peak memory by GNU time, since the peak of a child of Python starts from Python's own."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "peak"
        seconds(["time", "--format=%M", f"--output={report}", *command])
        return int(report.read_text()) * 1024 / 1e6
