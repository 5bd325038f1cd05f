"""Compares `adl validate`, with every rule on, with validators that check only the schema.

Prints Markdown. Needs cargo, node, npm, Python's venv and GNU time, and uses go if it is there.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import manifests
import peers
import verdicts
from peers import Command, Validator
from timing import medians, megabytes

# The size of the largest published manifest that we know of.
LARGEST_BYTES = 21_392
# Ten times the work counts as linear if it costs at most this many times as much.
LINEAR = 12
MAX_MEGABYTES = 100
FLOOR = "floor: `cat` the files"


def table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n## {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |", flush=True)


def against(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else 'MISSED'}"


def with_tools(size: int) -> str:
    """A manifest without findings that has just enough tools to reach this many bytes."""
    author = manifests.Author(0)
    author.has_services = False
    sections = (*author.capabilities(), "server: {port: 8080}", *author.language(), *author.agent(), "tools:")
    head = ["apiVersion: adl.inference-gateway.com/v1", "kind: Agent", *author.metadata()]
    pieces = ["\n".join([*head, *manifests.block("spec", *sections), ""])]
    length = len(pieces[0])
    while length < size:
        pieces.append("".join(f"    {line}\n" for line in author.tool(f"tool_{len(pieces)}")))
        length += len(pieces[-1])
    return "".join(pieces)


def with_findings(count: int) -> str:
    return with_tools(2000) + "".join(f"  setting{number}: 1\n" for number in range(count))


@dataclass
class Comparison:
    program: Path
    count: int
    rounds: int
    folder: Path

    def adl(self, path: Path, *options: str) -> Command:
        return [self.program, "validate", "--no-config", *options, path]

    @cached_property
    def others(self) -> list[Validator]:
        """The installed peers, once they have given the same verdicts as adl."""
        found = [peers.sourcemeta(), peers.ajv(), peers.check_jsonschema()]
        if go := peers.go_adl_cli():
            found.append(go)
        else:
            print("The Go adl-cli is left out: `go install` is missing or did not serve it.\n")
        verdicts.check([Validator("adl", self.adl), *found], self.folder / "verdicts")
        return found

    @cached_property
    def full_set(self) -> Path:
        manifests.write(self.count, self.folder / "set")
        return self.folder / "set"

    def linked(self, name: str, count: int) -> Path:
        """A new folder with hard links to the first manifests of the set."""
        folder = self.folder / name
        folder.mkdir(parents=True)
        for path in peers.files(self.full_set)[:count]:
            os.link(path, folder / path.name)
        return folder

    def bulk(self) -> None:
        paths = peers.files(self.full_set)
        targets = {"adl, all cores": 5, "adl, one thread": 3}
        commands = {
            "adl, all cores": self.adl(self.full_set),
            "adl, one thread": self.adl(self.full_set, "--threads=1"),
        }
        subsets = {peer.name: peer.subset for peer in self.others if peer.subset and peer.subset < self.count}
        for peer in self.others:
            if subset := subsets.get(peer.name):
                commands[peer.name] = peer.command(self.linked(peer.name, subset))
                commands[f"{peer.name} start"] = peer.command(paths[0])
            else:
                commands[peer.name] = peer.command(self.full_set)
        commands[FLOOR] = ["find", self.full_set, "-type", "f", "-exec", "cat", "{}", "+"]
        times = medians(commands, self.rounds)
        for name, subset in subsets.items():
            start = times.pop(f"{name} start")
            # Starting is paid once. The bound keeps noise from making more files cheaper.
            times[name] = max(times[name], start + (times[name] - start) * (self.count - 1) / (subset - 1))
        best = min(times[peer.name] for peer in self.others)
        rows = []
        for name, time in times.items():
            label = f"{name} (scaled from {subsets[name]} files)" if name in subsets else name
            target = against(f"{targets[name]}x", best / time >= targets[name]) if name in targets else ""
            rows.append([label, f"{time * 1000:,.0f}", f"{best / time:.2f}x", target])
        size = sum(path.stat().st_size for path in paths) / 1e6
        title = f"{self.count:,} manifests ({size:.1f} MB), {os.cpu_count()} cores"
        table(title, ["Command", "Median, ms", "Speed against the best peer", "Target"], rows)

    def single(self) -> None:
        sample = manifests.write(51, self.folder / "single")
        path = sorted(sample, key=lambda path: path.stat().st_size)[len(sample) // 2]
        commands = {"adl": self.adl(path)} | {peer.name: peer.command(path) for peer in self.others}
        times = medians(commands | {FLOOR: ["cat", path]}, self.rounds * 3)
        targets = {min((peer.name for peer in self.others), key=times.__getitem__): 3, "ajv-cli": 50}
        rows = []
        for name, time in times.items():
            ratio = time / times["adl"]
            target = against(f"{targets[name]}x", ratio >= targets[name]) if name in targets else ""
            rows.append([name, f"{time * 1000:,.1f}", f"{ratio:.1f}x", target])
        title = f"One manifest ({path.stat().st_size:,} bytes), whole process"
        table(title, ["Command", "Median, ms", "Time against adl", "Target"], rows)

    def steps(self, title: str, inputs: dict[str, Path], max_megabytes: int | None = None) -> None:
        """Prints how time and memory grow over inputs that are each ten times the one before."""
        commands = {name: self.adl(path) for name, path in inputs.items()}
        rows = []
        before = None
        for name, time in medians(commands, self.rounds).items():
            peak = megabytes(commands[name])
            growth = ["", "", ""]
            if before:
                ratios = (time / before[0], peak / before[1])
                target = against(f"linear (at most {LINEAR}x)", max(ratios) <= LINEAR)
                if max_megabytes:
                    target += "; " + against(f"under {max_megabytes} MB", peak < max_megabytes)
                growth = [*(f"{ratio:.1f}x" for ratio in ratios), target]
            rows.append([name, f"{time * 1000:,.1f}", f"{peak:.1f}", *growth])
            before = (time, peak)
        table(
            title, ["Input", "Median, ms", "Peak, MB", "Growth of time", "Growth of memory", "Target"], rows
        )

    def scale(self) -> None:
        for number in range(10):
            self.linked(f"scale/{number}", self.count)
        inputs = {f"{self.count:,}": self.full_set, f"{self.count * 10:,}": self.folder / "scale"}
        self.steps("Ten times the manifests (ten folders of hard links to the set)", inputs, MAX_MEGABYTES)

    def saved(self, text: str) -> Path:
        path = self.folder / f"{len(text)}.yaml"
        path.write_text(text)
        return path

    def growth(self) -> None:
        sizes = {f"{times}x": self.saved(with_tools(LARGEST_BYTES * times)) for times in (1, 10, 100)}
        self.steps(f"One manifest, in multiples of the largest published ({LARGEST_BYTES:,} bytes)", sizes)
        findings = {f"{count:,}": self.saved(with_findings(count)) for count in (1000, 10_000)}
        self.steps("One manifest with many findings (unknown keys)", findings)


SECTIONS = {
    "bulk": Comparison.bulk,
    "single": Comparison.single,
    "scale": Comparison.scale,
    "growth": Comparison.growth,
}


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def build() -> Path:
    target = peers.ROOT / "target"
    command: Command = ["cargo", "build", "--release", "--locked", "--bin", "adl", "--target-dir", target]
    subprocess.run(command, cwd=peers.ROOT, check=True)
    return target / "release/adl"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--adl", type=Path, metavar="PATH", help="measure this program instead of building one"
    )
    parser.add_argument("--rounds", type=positive, default=5, help="timed rounds, tripled for `single` (5)")
    parser.add_argument("--count", type=positive, default=10_000, help="manifests in the set (10000)")
    parser.add_argument("--only", choices=SECTIONS, action="append", help="run this section; may be repeated")
    options = parser.parse_args()
    program = (options.adl or build()).resolve(strict=True)
    with tempfile.TemporaryDirectory() as folder:
        comparison = Comparison(program, options.count, options.rounds, Path(folder))
        for name, section in SECTIONS.items():
            if not options.only or name in options.only:
                section(comparison)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
