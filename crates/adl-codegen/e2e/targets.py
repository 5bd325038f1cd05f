"""Checks what `adl generate` writes around an agent: containers, deployments, sandboxes and pipelines."""

import argparse
import importlib
import sys

from project import LANGUAGES
from report import Report

# Each has a module check_<part>, with `check(report, language)`.
PARTS = ["pipelines", "deployments", "sandboxes", "container", "cloudrun", "cloudflare", "vercel"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=PARTS)
    parser.add_argument("--language", action="append", choices=LANGUAGES, help="by default, each")
    options = parser.parse_args()
    report = Report()
    for part in options.parts:
        for language in options.language or LANGUAGES:
            report.scope = f"{language} {part}"
            with report.check("it gets through its checks"):
                importlib.import_module(f"check_{part}").check(report, language)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
