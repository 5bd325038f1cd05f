"""Checks `adl serve` with the official A2A and MCP clients.

Usage: PYTHONPATH=crates/adl-codegen/e2e:crates/adl-host/e2e clients.py [NAME]...

A name is a group, such as `access` or `javascript`, or one check, such as `restart`. It needs $ADL or
target/debug/adl, and `python_env`, `mcp_servers` and `a2a_clients` of .ci/lib.sh.
"""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import ModuleType

import clients_access
import clients_mcp
import clients_operations
import clients_protocol
import clients_tasks
from clients_sdks import JavaScriptClient, PythonClient
from clients_stage import Stage
from real_servers import Servers
from report import Report

SDKS = {"python": PythonClient, "javascript": JavaScriptClient}
GROUPS = {
    "protocol": clients_protocol,
    "mcp": clients_mcp,
    "access": clients_access,
    "operations": clients_operations,
}


def checks_of(module: ModuleType) -> dict[str, Callable[..., None]]:
    return {
        name.removeprefix("check_"): check
        for name, check in vars(module).items()
        if name.startswith("check_")
    }


def main(names: set[str]) -> int:
    if unknown := names.difference(SDKS, GROUPS, *map(checks_of, (clients_tasks, *GROUPS.values()))):
        sys.exit(f"there is no check named {', '.join(sorted(unknown))}")

    def chosen(group: str, module: ModuleType) -> list[tuple[str, Callable[..., None]]]:
        return [each for each in checks_of(module).items() if not names or names & {group, each[0]}]

    report = Report()
    with tempfile.TemporaryDirectory() as root, (servers := Servers(Path(root))).listening("shop") as shop:

        @contextmanager
        def staged() -> Iterator[Stage]:
            failures = len(report.failures)
            with ExitStack() as stack:
                stage = Stage(Path(tempfile.mkdtemp(dir=root)).resolve(), stack, servers, shop)
                try:
                    yield stage
                finally:
                    if len(report.failures) > failures:
                        report.note("the end of the log", stage.log_tail())

        for sdk, connect in SDKS.items():
            for binding in ("JSONRPC", "HTTP+JSON") if chosen(sdk, clients_tasks) else ():
                report.scope = f"{sdk} over {binding}"
                with staged() as stage, report.check("the server lasts, and stops cleanly"):
                    server = stage.serve(policy=clients_tasks.POLICY)
                    with closing(connect(server.url, binding)) as client:
                        for name, check in chosen(sdk, clients_tasks):
                            with report.check(name):
                                check(stage, server, client)
                    server.stop()
        for group, module in GROUPS.items():
            report.scope = group
            for name, check in chosen(group, module):
                with staged() as stage, report.check(name):
                    check(stage)
    return report.finish()


if __name__ == "__main__":
    sys.exit(main(set(sys.argv[1:])))
