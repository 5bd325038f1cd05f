"""Checks `adl run`, `resume` and `runs` against real MCP servers.

Usage: PYTHONPATH=crates/adl-codegen/e2e run.py [NAME]...

A name is a group, such as `pauses`, or one check, such as `lost_task`. It needs target/debug/adl, and
`python_env` and `mcp_servers` of .ci/lib.sh.
"""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import check_context
import check_crashes
import check_credentials
import check_handles
import check_pauses
import check_terminal
import check_transports
from report import Report, require_equal
from scene import Scene

GROUPS = (
    check_pauses,
    check_handles,
    check_credentials,
    check_context,
    check_crashes,
    check_transports,
    check_terminal,
)


def main(names: set[str]) -> int:
    checks = [
        (group.__name__.removeprefix("check_"), name.removeprefix("check_"), check)
        for group in GROUPS
        for name, check in vars(group).items()
        if name.startswith("check_")
    ]
    if unknown := names.difference(*((group, name) for group, name, _ in checks)):
        sys.exit(f"there is no check named {', '.join(sorted(unknown))}")
    report = Report()
    for group, name, check in checks:
        report.scope = group
        if names and names.isdisjoint((group, name)):
            continue
        with report.check(name), tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            scene = Scene(Path(folder).resolve(), stack)
            check(scene)
            require_equal(scene.model.faults, [], "the faults in requests to the model")
    return report.finish()


if __name__ == "__main__":
    sys.exit(main(set(sys.argv[1:])))
