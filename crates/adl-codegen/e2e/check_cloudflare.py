"""The Worker under `wrangler dev`, and its deploy script through wrangler's dry run."""

import json
import os
import tomllib

from loopback import HOST, free_port
from project import CommandFailure, Project, run
from report import Failure, Report, require, require_equal, require_in
from serverless import AWKWARD, ENVIRONMENT, QUIET, Hosted, check_agent, deploy_calls, generate, surroundings

UPSTREAM_STUB = "export default { fetch: () => new Response(null, { status: 501 }) };\n"
SETTINGS = {
    "name": "pilot-${STAGE}",
    "accountId": "${ACCOUNT}",
    "compatibilityFlags": ["global_fetch_strictly_public"],
    "routes": ["pilot.example.com/*", "${STAGE}.example.com/*"],
    "environment": ENVIRONMENT,
}


def check(report: Report, language: str) -> None:
    project = Project(language, "cloudflare")
    project.clean()
    if language != "typescript":
        with report.check("the language is refused"):
            require_in("Cloudflare Workers cannot run", refusal(project))
        return
    (project.folder / "src").mkdir()
    (project.folder / "src/worker.ts").write_text(UPSTREAM_STUB)
    (project.folder / ".adl-ignore").write_text("src/worker.ts\n")
    generate(project, {"type": "cloudflare", "cloudflare": SETTINGS})
    project.build()
    project.check_style_and_tests(report)
    check_deploying(report, project)
    # The default day has wrangler's stand-ins for Node.js, and a late one has the runtime's own.
    for date in ("2025-01-01", "2026-09-01"):
        report.scope = f"{language} cloudflare {date}"
        settings = {"compatibilityDate": date, "environment": ENVIRONMENT}
        generate(project, {"type": "cloudflare", "cloudflare": settings})
        with project.tool_filled_in():
            check_worker(report, project)


def refusal(project: Project) -> str:
    try:
        generate(project, {"type": "cloudflare"})
    except CommandFailure as failure:
        return failure.output
    raise Failure("a project was generated")


def check_deploying(report: Report, project: Project) -> None:
    with report.check("shellcheck"):
        project.run(["shellcheck", "scripts/deploy.sh"])
    with report.check("wrangler.toml keeps text, and holds no placeholder"):
        text = (project.folder / "wrangler.toml").read_text()
        require_equal(tomllib.loads(text)["vars"]["PLAIN"], AWKWARD, "the variable")
        require("${" not in text, "it holds a placeholder")
    with report.check("the script fills each placeholder, and wrangler takes its arguments"):
        variables = {"STAGE": "test", "ACCOUNT": "0" * 32, "BERTH": "seven", "A2A_AUTH_KEY": AWKWARD}
        [call] = deploy_calls(project, variables)
        require_equal(call["account"], variables["ACCOUNT"], "the account")
        require_equal(call["secrets"]["FILLED"], f"seven {AWKWARD}", "the secret")
        require_equal(call["secrets"]["A2A_AUTH_KEY"], AWKWARD, "the key")
        *words, file = call["words"][2:]
        require(not os.path.exists(file), "the secrets' file is still there")
        for word in ("--name=pilot-test", "--route=pilot.example.com/*", "--route=test.example.com/*"):
            require(word in words, f"{word} is not in {words}")
        (project.folder / "secrets.json").write_text(json.dumps(call["secrets"]))
        run(["wrangler", *words, "secrets.json", "--dry-run"], project.folder, QUIET)


def check_worker(report: Report, project: Project) -> None:
    with surroundings(project) as (model, issuer, variables):
        (project.folder / ".dev.vars").write_text("".join(f"{k}={v}\n" for k, v in variables.items()))
        port = free_port()
        argv = ["wrangler", "dev", "--ip", HOST, "--port", str(port), "--inspector-port", str(free_port())]
        with Hosted(argv, project.folder, {}, project.folder.parent / "cloudflare.log", port) as agent:
            check_agent(report, agent, model, issuer)
