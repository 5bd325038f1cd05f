"""What an agent must do on any serverless platform, and a way to watch its deploy script."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from agent import CARD_PATH, Agent, Conversation, basic_environment
from loopback import free_port, is_listening
from mocks import Issuer
from process import Process
from project import HERE, Project, run
from report import Report, require, require_equal, require_in, tail
from scripted_model import ScriptedModel

SKILL_BODY = "Lead the spring line aft first."
AWKWARD = "a 'b' \"c\" `d` $(e) $f \\ # = \n“g” 🌊"
KEY = {"X-Harbour-Key": "harbour-key"}
ENVIRONMENT = {"PORT_NAME": "Dover", "PLAIN": AWKWARD, "FILLED": "${BERTH} " + AWKWARD}
QUIET = {
    "WRANGLER_SEND_METRICS": "false",
    "WRANGLER_HIDE_BANNER": "true",
    "CLOUDFLARE_CF_FETCH_ENABLED": "false",
    "VERCEL_TELEMETRY_DISABLED": "1",
    "NO_UPDATE_NOTIFIER": "1",
}
# Stands in for npx. It records each call, with the secrets' file while that exists.
RECORDER = """
import json, os, sys
words = sys.argv[1:]
file = words[words.index("--secrets-file") + 1] if "--secrets-file" in words else None
call = {"words": words, "secrets": file and json.load(open(file)), "account": os.getenv("CLOUDFLARE_ACCOUNT_ID")}
call["filled"] = os.getenv("FILLED")
print(json.dumps(call), file=open(os.environ["CALLS"], "a"))
"""


class Hosted(Agent):
    """An agent that its platform's own program starts, at `port`."""

    def __init__(
        self, argv: Sequence[str], folder: Path, environment: Mapping[str, str], log: Path, port: int
    ) -> None:
        Process.__init__(self, argv, folder, {**basic_environment(), **QUIET, **environment}, log)
        self.credentials = KEY
        self.answers_at(port)

    def answers_at(self, port: int) -> None:
        self.port = port
        self.url = f"http://localhost:{port}"


def generate(project: Project, deployment: Mapping[str, object]) -> None:
    project.write_manifest("full", {"deployment": deployment})
    project.generate()
    skill = project.folder / ".agents/skills/mooring/SKILL.md"
    skill.write_text(f"---\nname: mooring\ndescription: How to moor\n---\n{SKILL_BODY}\n")


def deploy_calls(project: Project, environment: Mapping[str, str]) -> list[Any]:
    """What scripts/deploy.sh asks of npx. Nothing is deployed."""
    with tempfile.TemporaryDirectory() as folder:
        npx, calls = Path(folder, "npx"), Path(folder, "calls")
        npx.write_text(f"#!{sys.executable}{RECORDER}")
        npx.chmod(0o755)
        own = {"PATH": f"{folder}:{os.environ['PATH']}", "CALLS": str(calls)}
        run(["bash", "scripts/deploy.sh"], project.folder, {**environment, **own})
        return [json.loads(line) for line in calls.read_text().splitlines()]


@contextmanager
def surroundings(project: Project) -> Iterator[tuple[ScriptedModel, Issuer, dict[str, str]]]:
    """A model, an issuer and two MCP servers, with the variables that lead to them."""
    with ExitStack() as stack:
        model, issuer = ScriptedModel(), Issuer()
        stack.enter_context(model)
        stack.enter_context(issuer)
        variables = {
            **model.environment(),
            "A2A_AUTH_KEY": KEY["X-Harbour-Key"],
            "A2A_AUTH_ISSUER_URL": issuer.url,
            "A2A_AUTH_CLIENT_ID": Issuer.AUDIENCE,
            "A2A_OTEL_TRACES_EXPORTER": "none",
            "DATA_DIR": str(project.folder),
        }
        for transport in ("http", "sse"):
            port = free_port()
            variables[f"MCP_{transport.upper()}_PORT"] = str(port)
            variables[f"MCP_{transport.upper()}_TOKEN"] = f"{transport}-token"
            argv = [sys.executable, str(HERE / "mcp_server.py"), transport, str(port)]
            log = project.folder.parent / f"{project.folder.name}-{transport}.log"
            server = stack.enter_context(Process(argv, HERE, basic_environment(), log))
            server.wait_until(partial(is_listening, port))
        yield model, issuer, variables


def check_agent(report: Report, agent: Hosted, model: ScriptedModel, issuer: Issuer) -> None:
    agent.wait_until(lambda: agent.is_healthy() or "cannot start" in agent.log())
    require(agent.exit_code() is None and agent.is_healthy(), f"it did not start:\n{tail(agent.log())}")
    failures_before = len(report.failures)
    talk = Conversation(agent, model)
    with report.check("the card is valid, and promises no push notifications"):
        require(not agent.valid_card()["capabilities"].get("pushNotifications"), "it promises them")
    with report.check("the card gives the address that it was asked at"):
        card = agent.get(CARD_PATH, {"Host": f"127.0.0.1:{agent.port}"}).json()
        require_equal(card["supportedInterfaces"][0]["url"], f"http://127.0.0.1:{agent.port}/a2a", "the URL")
    with report.check("only a caller with a key or the issuer's token is admitted"):
        tokens = [{"Authorization": f"Bearer {issuer.token(forged=forged)}"} for forged in (True, False)]
        callers = [{}, {"X-Harbour-Key": "wrong"}, *tokens, KEY]
        statuses = [agent.post_message(headers).status_code for headers in callers]
        require_equal(statuses, [401, 401, 401, 200, 200], "the list of statuses")
    for streaming in (False, True):
        with report.check(f"the model calls a filled-in tool (streaming: {streaming})"):
            answer = talk.succeeds("get_tide", {"harbour": "Dover"}, streaming=streaming)
            require_equal(answer, "high tide at Dover", "the tool's result")
    with report.check("the instance remembers the task"):
        task = agent.rpc("GetTask", {"id": talk.task.id}, KEY).json()["result"]
        require_equal(task["status"]["state"], "TASK_STATE_COMPLETED", "its state")
    with report.check("an unknown task is a JSON-RPC error"):
        require_equal(agent.rpc("GetTask", {"id": "none"}, KEY).json()["error"]["code"], -32001, "the code")
    with report.check("arguments are checked against the schema"):
        require_in("invalid arguments", talk.fails("get_tide", {"harbour": "Dover", "days": 0}))
    with report.check("the model loads a skill"):
        require_equal(talk.succeeds("load_skill", {"name": "mooring"}).strip(), SKILL_BODY, "the skill")
    for server, header, value in (
        ("remote", "authorization", "Bearer http-token"),
        ("legacy", "x-legacy-key", "sse-token"),
    ):
        with report.check(f"the model calls the MCP server {server}"):
            seen = talk.result(f"{server}__witness", {"word": "ahoy"})
            require_equal(seen["headers"].get(header), value, "the header")
    with report.check("what cannot work there is not offered"):
        offered = {name.lower() for name in model.offered_tools()}
        absent = {"read", "write", "edit", "bash", "create_artifact", "local__witness"}
        require_equal(offered & absent, set(), "the set of such tools")
    if len(report.failures) > failures_before:
        report.note(f"the end of {agent.log_file}", tail(agent.log()))
