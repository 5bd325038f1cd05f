"""Generates agents in one language with target/debug/adl, builds them and tests them end to end."""

import argparse
import sys
from contextlib import nullcontext

from check_existing import check_corpus, check_upstream
from check_full import check_full
from check_small import check_awkward, check_minimal
from project import LANGUAGES, Project
from report import Report

BEHAVIOUR = {"minimal": check_minimal, "full": check_full, "awkward": check_awkward}
DEFAULT_CASES = [*BEHAVIOUR, "upstream"]


def check_manifest(report: Report, project: Project, name: str, options: argparse.Namespace) -> None:
    if not options.keep:
        project.clean()
    project.write_manifest(name)
    project.generate()
    has_tool = name == "full"
    if not options.no_checks:
        project.build()
        project.check_style_and_tests(report)
    with project.tool_filled_in() if has_tool else nullcontext():
        if has_tool or options.no_checks:
            project.build()
        with report.check("`adl generate --check` finds no drift"):
            project.generate("--check")
        BEHAVIOUR[name](report, project)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"corpus, or by default {DEFAULT_CASES}")
    parser.add_argument("--no-checks", action="store_true", help="skip the formatter, linter and tests")
    parser.add_argument("--keep", action="store_true", help="generate over the last run's folder")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="take the corpus files with this in the name"
    )
    options = parser.parse_intermixed_args()
    if unknown := set(options.cases) - {*DEFAULT_CASES, "corpus"}:
        parser.error(f"no such case: {', '.join(sorted(unknown))}")

    report = Report()
    for name in options.cases or DEFAULT_CASES:
        report.scope = f"{options.language} {name}"
        with report.check("it generates, builds and gets through its checks"):
            project = Project(options.language, name)
            if name == "corpus":
                check_corpus(report, project, options.only)
            elif name == "upstream":
                check_upstream(report, project)
            else:
                check_manifest(report, project, name, options)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main())
