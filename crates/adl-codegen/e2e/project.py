"""A generated project, and the commands of its language from <language>.json."""

import json
import os
import shlex
import shutil
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from report import Failure, Report, require, require_equal

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
ADL = str(ROOT / "target/debug/adl")
LANGUAGES = ["go", "rust", "typescript"]
BUILD_CACHES = ("node_modules", "target")
STUB_MARK = "TODO(adl)"


class CommandFailure(Failure):
    def __init__(self, argv: Sequence[str], code: int, output: str) -> None:
        lines = output.splitlines()
        shown = lines if len(lines) <= 200 else [*lines[:120], "[...]", *lines[-80:]]
        super().__init__("\n".join([f"`{shlex.join(argv)}` exited with {code}", *shown]))
        self.code = code
        self.output = output


def run(argv: Sequence[str], folder: Path, environment: Mapping[str, str] | None = None) -> None:
    done = subprocess.run(
        argv,
        cwd=folder,
        env={**os.environ, **(environment or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    )
    if done.returncode:
        raise CommandFailure(argv, done.returncode, done.stdout.decode(errors="replace"))


class Project:
    def __init__(self, language: str, name: str) -> None:
        self.language = language
        self.folder = ROOT / "target/generated" / language / name
        self.manifest = self.folder / "agent.yaml"
        text = (HERE / f"{language}.json").read_text()
        recipe = json.loads(text.replace("{root}", json.dumps(str(ROOT))[1:-1]))
        block = recipe["language"]
        self.language_block: object = block if language in block else {language: block}
        self.environment: dict[str, str] = recipe.get("environment", {})
        self.prepare_commands: list[list[str]] = recipe["prepare"]
        self.check_commands: list[list[str]] = recipe["checks"]
        self.start_command: list[str] = recipe["start"]
        self.tool_file: Path = self.folder / recipe["tool_file"]
        self.tool_line: str = recipe["tool_line"]

    def clean(self, keep: Sequence[str] = BUILD_CACHES) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        for entry in self.folder.iterdir():
            if entry.name in keep:
                continue
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()

    def write_manifest(self, name: str, more: Mapping[str, object] | None = None) -> None:
        """`more` holds keys to add to `spec`."""
        self.folder.mkdir(parents=True, exist_ok=True)
        text = (HERE / "manifests" / f"{name}.yaml").read_text()
        added = {"language": self.language_block, **(more or {})}
        lines = [f"  {key}: {json.dumps(value)}\n" for key, value in added.items()]
        self.manifest.write_text(text + "".join(lines))

    def run(self, argv: Sequence[str]) -> None:
        run(argv, self.folder, self.environment)

    def generate(self, mode: str = "--overwrite") -> None:
        """Hooks never run: there is no terminal to ask on, and no `--hooks`."""
        self.run([ADL, "generate", "-f", str(self.manifest), "-o", str(self.folder), mode])

    def build(self) -> None:
        for argv in [*self.prepare_commands, self.check_commands[0]]:
            self.run(argv)

    def check_style_and_tests(self, report: Report) -> None:
        for argv in self.check_commands[1:]:
            with report.check(shlex.join(argv)):
                self.run(argv)

    @contextmanager
    def tool_filled_in(self) -> Iterator[None]:
        """Implements get_tide, and puts the stub back afterwards for a run with `--keep`."""
        stub = self.tool_file.read_text()
        marked = [line for line in stub.splitlines() if STUB_MARK in line]
        require_equal(len(marked), 1, f"the number of {STUB_MARK} lines in {self.tool_file}")
        indent = marked[0].removesuffix(marked[0].lstrip())
        filled = stub.replace(marked[0], indent + self.tool_line.strip())
        self.tool_file.write_text(filled)
        try:
            yield
            self.generate()
            require(self.tool_file.read_text() == filled, "generating again replaced the filled-in tool")
        finally:
            self.tool_file.write_text(stub)
