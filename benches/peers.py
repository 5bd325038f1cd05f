"""Installs the other validators below target/tools/peers and says how to run each."""

import platform
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "target/tools/peers"
SCHEMA = ROOT / "schema/v1/schema.json"

AJV_PACKAGES = ("ajv-cli@5.0.0", "ajv@8.20.0", "ajv-formats@3.0.1", "js-yaml@5.6.1")
CHECK_JSONSCHEMA = "check-jsonschema==0.40.0"
SOURCEMETA = "sourcemeta-jsonschema==17.3.0"
GO_MODULE = "github.com/inference-gateway/adl-cli@latest"

Command = list[str | Path]


@dataclass(frozen=True)
class Validator:
    name: str
    # Takes a manifest or a folder of them.
    command: Callable[[Path], Command]
    invalid_status: int = 1
    # A very slow validator gets only this many files, and its time is scaled.
    subset: int | None = None


def files(path: Path) -> list[Path]:
    return sorted(path.glob("*.yaml")) if path.is_dir() else [path]


def install_once(folder: Path, *steps: Command) -> None:
    """Runs the steps unless these same steps have succeeded before."""
    stamp, recipe = folder / "installed", "\n".join(" ".join(map(str, step)) for step in steps)
    if stamp.exists() and stamp.read_text() == recipe:
        return
    print(f"Installing {folder.name}", file=sys.stderr)
    for step in steps:
        subprocess.run(step, check=True, stdout=sys.stderr)
    stamp.write_text(recipe)


def python_package(name: str, requirement: str) -> Path:
    """Gives each package its own environment, since two of them install a `jsonschema` command."""
    folder = TOOLS / name
    install_once(
        folder, ["python3", "-m", "venv", folder], [folder / "bin/pip", "install", "-q", requirement]
    )
    return folder


def sourcemeta() -> Validator:
    folder = python_package("sourcemeta", SOURCEMETA)
    # The command in bin/ is a Python launcher, whose start would dwarf the work on one file.
    name = f"jsonschema-{sys.platform}-{platform.machine().replace('aarch64', 'arm64')}"
    (program,) = folder.glob(f"lib/*/site-packages/sourcemeta_jsonschema/{name}")
    template = folder / "template.json"
    template.write_bytes(subprocess.check_output([program, "compile", SCHEMA, "--fast", "--minify"]))
    return Validator(
        "Sourcemeta, fast and precompiled",
        lambda path: [program, "validate", SCHEMA, path, "--fast", "--template", template],
        invalid_status=2,
    )


def ajv() -> Validator:
    folder = TOOLS / "ajv"
    install_once(folder, ["npm", "install", "--silent", "--prefix", folder, *AJV_PACKAGES])
    start: Command = ["node", folder / "node_modules/ajv-cli/dist/index.js", "validate", "--spec=draft7"]
    start += ["--strict=false", "-c", "ajv-formats", "-s", SCHEMA, "-d"]
    return Validator("ajv-cli", lambda path: [*start, path / "*.yaml" if path.is_dir() else path])


def check_jsonschema() -> Validator:
    program = python_package("check-jsonschema", CHECK_JSONSCHEMA) / "bin/check-jsonschema"
    return Validator(
        "check-jsonschema", lambda path: [program, "--schemafile", SCHEMA, *files(path)], subset=200
    )


def go_adl_cli() -> Validator | None:
    """The Go tool as a black box, with one process for each file, or None if it can't be installed."""
    folder = TOOLS / "adl-cli"
    if not shutil.which("go"):
        return None
    try:
        install_once(folder, ["env", f"GOBIN={folder}", "go", "install", GO_MODULE])
    except subprocess.CalledProcessError:
        return None
    program = folder / "adl-cli"
    each = 'for file; do "$0" validate "$file" || exit; done'
    return Validator(
        "Go adl-cli",
        lambda path: (
            ["sh", "-c", each, program, *files(path)] if path.is_dir() else [program, "validate", path]
        ),
        subset=50,
    )
