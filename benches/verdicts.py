"""Checks that the validators agree, without which their times can't be compared."""

import sys
from pathlib import Path

import manifests
from peers import Validator
from timing import status

VALID = 50

# Each edit breaks the schema keyword that names it.
FAULTS = {
    "const": ("kind: Agent", "kind: Robot"),
    "maximum": ("    port: ", "    port: 99"),
    "pattern": ("\n  name: ", "\n  name: Not_"),
    "required": ("  language:", "  x-language:"),
    "type": ("    streaming: ", "    streaming: maybe-"),
    "additionalProperties": ("metadata:\n", "metadata:\n  author: {name: Ada, age: 36}\n"),
}


def check(validators: list[Validator], folder: Path) -> None:
    manifests.write(VALID, folder / "valid")
    invalid = []
    for number, (keyword, (old, new)) in enumerate(FAULTS.items()):
        invalid.append(folder / f"{keyword}.yaml")
        invalid[-1].write_text(manifests.manifest(number).replace(old, new, 1))
    for validator in validators:
        expected = {folder / "valid": 0} | dict.fromkeys(invalid, validator.invalid_status)
        for path, wanted in expected.items():
            if (code := status(validator.command(path))) != wanted:
                sys.exit(
                    f"{validator.name} ended with status {code}, not {wanted}, on the sample `{path.name}`"
                )
    print(f"All accept {VALID} valid manifests and refuse each of {len(invalid)} that break the schema.")
