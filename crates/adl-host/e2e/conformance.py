"""Runs the client scenarios of the official MCP conformance suite against `adl run`.

Usage: conformance.py ADL, with the suite's `conformance` on PATH.
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from report import Report, require, require_equal, require_in, tail

CLIENT = Path(__file__).resolve().with_name("conformance_client.py")

# Each must pass in every protocol version that the suite lists for it.
PASSING = {
    "http-custom-headers",
    "http-invalid-tool-headers",
    "http-standard-headers",
    "initialize",
    "json-schema-2020-12-preservation",
    "json-schema-ref-no-deref",
    "request-metadata",
    "sep-2322-client-request-state",
    "sse-retry",
    "tools_call",
}

# These judge a client that calls `skills/list` and reads the skills with `resources/read`. The host does
# neither, so the suite passes it by skipping every check.
SKILLS = {
    "sep-2640-client-no-prefetch",
    "sep-2640-client-verify-digest",
    "sep-2640-client-verify-frontmatter",
    "sep-2640-client-verify-size",
}

# Each must fail with just this error, so that a change either way is noticed.
KNOWN_FAILURES = {
    # The question comes on a stream that stays open. That pause can't be saved, so the host declines it.
    "elicitation-sep1034-client-defaults": "Expected action 'accept', got 'decline'",
}

OAUTH_NOT_YET_OFFERED = {
    "auth/2025-03-26-oauth-endpoint-fallback",
    "auth/2025-03-26-oauth-metadata-backcompat",
    "auth/authorization-server-migration",
    "auth/basic-cimd",
    "auth/client-credentials-basic",
    "auth/client-credentials-jwt",
    "auth/dpop",
    "auth/dpop-nonce",
    "auth/enterprise-managed-authorization",
    "auth/iss-normalized",
    "auth/iss-not-advertised",
    "auth/iss-supported",
    "auth/iss-supported-missing",
    "auth/iss-unexpected",
    "auth/iss-wrong-issuer",
    "auth/metadata-default",
    "auth/metadata-issuer-mismatch",
    "auth/metadata-var1",
    "auth/metadata-var2",
    "auth/metadata-var3",
    "auth/offline-access-not-supported",
    "auth/offline-access-scope",
    "auth/pre-registration",
    "auth/resource-mismatch",
    "auth/scope-from-scopes-supported",
    "auth/scope-from-www-authenticate",
    "auth/scope-omitted-when-undefined",
    "auth/scope-retry-limit",
    "auth/scope-step-up",
    "auth/token-endpoint-auth-basic",
    "auth/token-endpoint-auth-none",
    "auth/token-endpoint-auth-post",
    "auth/wif-jwt-bearer",
}


@dataclass
class Outcome:
    exit_code: int
    checks: list[dict[str, Any]]
    log: str

    def having(self, *statuses: str) -> list[dict[str, Any]]:
        return [check for check in self.checks if check["status"] in statuses]

    def errors(self, status: str) -> list[str]:
        return [check["errorMessage"] for check in self.having(status) if "errorMessage" in check]


def scenarios() -> dict[str, list[str]]:
    """Each client scenario, with its protocol versions or `extension`."""
    listing = subprocess.check_output(["conformance", "list", "--client"], text=True)
    entries = re.findall(r"^ +- (\S+)(?: \[(.*)\])?", listing, re.MULTILINE)
    return {name: versions.split(",") for name, versions in entries}


def run(adl: Path, scenario: str, version: str) -> Outcome:
    client = shlex.join([sys.executable, str(CLIENT), str(adl)])
    with tempfile.TemporaryDirectory() as folder:
        argv = ["conformance", "client", "--command", client, "--scenario", scenario]
        argv += ["--output-dir", folder, "--timeout", "120000"]
        argv += [] if version == "extension" else ["--spec-version", version]
        done = subprocess.run(argv, capture_output=True, text=True, timeout=180, check=False)
        log = tail(done.stdout + done.stderr)
        results = list(Path(folder).rglob("checks.json"))
        require(len(results) == 1, f"the suite wrote no results:\n{log}")
        return Outcome(done.returncode, json.loads(results[0].read_bytes()), log)


def judge(scenario: str, outcome: Outcome) -> None:
    if scenario in KNOWN_FAILURES:
        require_equal(outcome.errors("FAILURE"), [KNOWN_FAILURES[scenario]], "the list of errors")
        return
    require(outcome.exit_code == 0 and not outcome.having("FAILURE", "WARNING"), outcome.log)
    if scenario in SKILLS:
        require_in("never called skills/list", "\n".join(outcome.errors("SKIPPED")))
    else:
        require(outcome.having("SUCCESS"), f"nothing was checked:\n{outcome.log}")


def main(adl: Path) -> int:
    report, found = Report(), scenarios()
    groups = {"passes": PASSING, "skipped by the suite": SKILLS, "known failure": set(KNOWN_FAILURES)}
    known = OAUTH_NOT_YET_OFFERED.union(*groups.values())
    report.scope = "suite"
    with report.check("every client scenario is accounted for"):
        require_equal(sorted(found.keys() - known), [], "the list of new scenarios")
        require_equal(sorted(known - found.keys()), [], "the list of scenarios that are gone")
    report.note("OAuth is not yet offered, so these did not run", "\n".join(sorted(OAUTH_NOT_YET_OFFERED)))
    for scope, names in groups.items():
        report.scope = scope
        for scenario in sorted(names):
            for version in found.get(scenario, []):
                with report.check(f"{scenario} ({version})"):
                    judge(scenario, run(adl, scenario, version))
    return report.finish()


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
