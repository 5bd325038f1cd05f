"""Collects the outcome of every check, so that one run shows all that is wrong."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class Failure(Exception):
    """A check did not hold."""


def require(holds: object, message: str) -> None:
    if not holds:
        raise Failure(message)


def require_equal(actual: object, expected: object, what: str) -> None:
    require(actual == expected, f"{what} is\n  {actual!r}\nand should be\n  {expected!r}")


def require_in(part: str, text: str) -> None:
    require(part in text, f"{part!r} is not in {text[:2000]!r}")


def tail(text: str, lines: int = 80) -> str:
    return "\n".join(line[:400] for line in text.splitlines()[-lines:])


class Report:
    def __init__(self) -> None:
        self.scope = ""
        self.passed = 0
        self.failures: list[tuple[str, str]] = []
        self.notes: list[tuple[str, str]] = []

    @contextmanager
    def check(self, name: str) -> Iterator[None]:
        """Records whatever the block raises, and carries on after it."""
        title = f"{self.scope}: {name}"
        try:
            yield
        except Exception as error:  # noqa: BLE001
            detail = str(error) if isinstance(error, Failure) else traceback.format_exc(limit=-3)
            self.failures.append((title, detail))
            print(f"FAIL {title}", flush=True)
        else:
            self.passed += 1
            print(f"ok   {title}", flush=True)

    def note(self, name: str, text: str) -> None:
        self.notes.append((f"{self.scope}: {name}", text))

    def finish(self) -> int:
        """Prints the details, and returns the exit code."""
        for label, entries in (("NOTE", self.notes), ("FAIL", self.failures)):
            for title, detail in entries:
                print(f"\n--- {label} {title}\n{detail}")
        print(f"\n{self.passed} passed, {len(self.failures)} failed")
        return 1 if self.failures else 0
