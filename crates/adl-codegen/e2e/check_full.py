"""What the full agent must do, with real MCP servers and everything else on loopback."""

import json
import re
import secrets
import sys
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

import httpx
from agent import Agent, Conversation, basic_environment, running
from check_builtins import check_bash, check_fetch, check_files
from loopback import HOST, free_port, is_listening
from mocks import Collector, Issuer
from process import Process
from project import HERE, Project
from report import Report, require, require_equal, require_in, tail
from scripted_model import ANSWER, ScriptedModel, text_of

SECRETS = ("A2A_AUTH_KEY", "OPENAI_API_KEY", "MCP_LOCAL_TOKEN", "MCP_HTTP_TOKEN", "MCP_SSE_TOKEN")
SKILL_BODY = "Lead the spring line aft first."
DOVER = {"harbour": "Dover"}


class World:
    """The agent's surroundings, and the variables that point it at them."""

    def __init__(self, stack: ExitStack) -> None:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        self.data = scratch / "data"
        self.data.mkdir()
        self.artifacts = scratch / "store/artifacts"
        self.model = stack.enter_context(ScriptedModel())
        self.issuer = stack.enter_context(Issuer())
        self.collector = stack.enter_context(Collector())
        script = str(HERE / "mcp_server.py")
        self.variables = {
            **{name: secrets.token_hex(12) for name in SECRETS},
            **self.model.environment(),
            "A2A_AUTH_ISSUER_URL": self.issuer.url,
            "A2A_AUTH_CLIENT_ID": Issuer.AUDIENCE,
            "A2A_ARTIFACTS_STORAGE_BASE_PATH": str(self.artifacts),
            "A2A_OTEL_EXPORTER_OTLP_ENDPOINT": self.collector.url,
            "A2A_OTEL_EXPORTER_PROMETHEUS_PORT": str(free_port()),
            "DATA_DIR": str(self.data),
            "PORT_NAME": "Dover",
            "MCP_PYTHON": sys.executable,
            "MCP_SCRIPT": script,
            "MCP_BERTH": "seven",
        }
        self.key = {"X-Harbour-Key": self.variables["A2A_AUTH_KEY"]}
        for transport in ("http", "sse"):
            port = free_port()
            self.variables[f"MCP_{transport.upper()}_PORT"] = str(port)
            argv = [sys.executable, script, transport, str(port)]
            server = stack.enter_context(Process(argv, scratch, basic_environment(), scratch / transport))
            server.wait_until(partial(is_listening, port))
            require(server.exit_code() is None, f"the {transport} MCP server ended:\n{server.log()}")


def check_full(report: Report, project: Project) -> None:
    skill = project.folder / ".agents/skills/mooring/SKILL.md"
    scaffold = skill.read_text()
    skill.write_text(f"{scaffold}\n{SKILL_BODY}\n")
    with ExitStack() as stack:
        stack.callback(skill.write_text, scaffold)
        world = World(stack)
        for check in (as_in_the_manifest, with_overrides, with_deny_all, with_a_variable_unset):
            with report.check(f"it runs {check.__name__.replace('_', ' ')}"):
                check(report, project, world)


def as_in_the_manifest(report: Report, project: Project, world: World) -> None:
    with running(report, project, "plain", world.variables) as agent:
        agent.credentials = world.key
        talk = Conversation(agent, world.model)
        check_card(report, agent)
        check_auth(report, agent, world)
        check_tools(report, talk)
        check_model(report, talk, world)
        check_mcp(report, talk, world.variables)
        check_artifacts(report, talk, world.artifacts)
        check_files(report, talk, world.data)
        check_bash(report, talk, world.data)
        check_fetch(report, talk)
        with report.check("Prometheus shows the tool calls"):
            url = f"http://{HOST}:{world.variables['A2A_OTEL_EXPORTER_PROMETHEUS_PORT']}/metrics"
            page = httpx.get(url, timeout=20, trust_env=False).text
            require(re.search(r"(?m)^\w*tool\w*(\{.*\})? [1-9]", page), f"no such counter in:\n{tail(page)}")
    with report.check("a tool's span reaches the OTLP receiver"):
        names = world.collector.span_names()
        paths = {request.path for request in world.collector.requests}
        require("tool.get_tide" in names, f"got the spans {names}, in requests to {paths}")
    with report.check("no secret is logged"):
        require_equal(
            [name for name in SECRETS if world.variables[name] in agent.log()], [], "what is logged"
        )


def with_overrides(report: Report, project: Project, world: World) -> None:
    token = secrets.token_hex(12)
    overrides = {
        "A2A_AGENT_SYSTEM_PROMPT": "You keep the lighthouse.",
        "A2A_AGENT_CLIENT_TEMPERATURE": "0.5",
        "A2A_AUTH_TOKEN": token,
        "A2A_MCP_ENABLED": "false",
        "A2A_OTEL_METRICS_EXPORTER": "otlp",
        "TOOLS_BASH_ENABLED": "false",
    }
    with running(report, project, "overrides", world.variables | overrides) as agent:
        agent.credentials = {"Authorization": f"Bearer {token}"}
        talk = Conversation(agent, world.model)
        with report.check("the static token passes, and variables override the manifest"):
            talk.succeeds("get_tide", DOVER)
            require_in("You keep the lighthouse.", world.model.prompt())
            require_equal(world.model.chats[-1].get("temperature"), 0.5, "the temperature")
        with report.check("what is switched off is neither offered nor run"):
            talk.fails("Bash", {"command": "echo a"})
            offered = [name for name in world.model.offered_tools() if name == "Bash" or "__" in name]
            require_equal(offered, [], "what is still offered")
    with report.check("the counter of tool calls reaches the OTLP receiver"):
        names = world.collector.metric_names()
        require(any("tool" in name for name in names), f"got the metrics {names}")


def with_deny_all(report: Report, project: Project, world: World) -> None:
    overrides = {"A2A_AUTHZ_MODE": "deny-all", "A2A_MCP_ENABLED": "false"}
    with running(report, project, "deny-all", world.variables | overrides) as agent:
        agent.credentials = world.key
        talk = Conversation(agent, world.model)
        with report.check("deny-all refuses own and built-in tools"):
            talk.fails("get_tide", DOVER)
            talk.fails("Write", {"file_path": f"{world.data}/denied.txt", "content": "a"})
            require(not (world.data / "denied.txt").exists(), "the file was written")


def with_a_variable_unset(report: Report, project: Project, world: World) -> None:
    for unset in ("PORT_NAME", "MCP_HTTP_TOKEN"):
        variables = {name: value for name, value in world.variables.items() if name != unset}
        with report.check(f"an unset {unset} stops start-up"), Agent(project, "unset", variables) as agent:
            agent.wait_until(agent.is_healthy)
            require(agent.exit_code(), f"it did not fail:\n{tail(agent.log())}")
            require(unset in agent.log(), f"the variable is not named:\n{tail(agent.log())}")


def check_card(report: Report, agent: Agent) -> None:
    with report.check("the card is valid, and lists the tools, skills and schemes"):
        card = agent.valid_card()
        ids = {skill["id"] for skill in card["skills"]}
        require({"get_tide", "mooring"} <= ids, f"its skills are {ids}")
        kinds = {kind for scheme in card["securitySchemes"].values() for kind in scheme}
        require({"apiKeySecurityScheme", "openIdConnectSecurityScheme"} <= kinds, f"its schemes are {kinds}")
    with report.check("the extended card is served"):
        reply = agent.rpc("GetExtendedAgentCard", {}, agent.credentials)
        require_equal(
            reply.json().get("result", {}).get("name"), "harbour-pilot", f"the name in {reply.text}"
        )


def check_auth(report: Report, agent: Agent, world: World) -> None:
    def bearer(token: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {token}"}

    issuer = world.issuer
    refused = {
        "no credentials": {},
        "a wrong API key": {"X-Harbour-Key": "wrong"},
        "a token that is no JWT": bearer("wrong"),
        "an expired JWT": bearer(issuer.token(exp=1_000_000_000)),
        "a JWT for another audience": bearer(issuer.token(aud="other")),
        "a JWT from another issuer": bearer(issuer.token(iss=f"{issuer.url}/other")),
        "a JWT signed with another key": bearer(issuer.token(forged=True)),
    }
    for what, headers in {"the API key": world.key, "a JWT": bearer(issuer.token())}.items():
        with report.check(f"a call with {what} passes"):
            require_in(ANSWER, agent.post_message(headers).text)
    for what, headers in refused.items():
        with report.check(f"a call with {what} is 401"):
            for path in ("/a2a", "/a2a/"):
                require_equal(agent.post_message(headers, path).status_code, 401, f"the status of {path}")


def check_tools(report: Report, talk: Conversation) -> None:
    for streaming in (False, True):
        with report.check(f"get_tide answers (streaming: {streaming})"):
            require_in("high tide at Dover", talk.succeeds("get_tide", DOVER, streaming=streaming))
    for arguments in ({}, {"harbour": 7}, {**DOVER, "days": 0}):
        with report.check(f"get_tide refuses the arguments {arguments}"):
            talk.fails("get_tide", arguments)
    with report.check("each call of one turn gets its result: not JSON, unknown, fine"):
        results = talk.call_all([("get_tide", "{"), ("no_such_tool", "{}"), ("get_tide", json.dumps(DOVER))])
        require_equal([each.startswith("Error: ") for each in results], [True, True, False], f"{results}")
    with report.check("a stub says that it is not implemented"):
        require_in("not implemented", talk.fails("get_ship_eta", {"ship_id": "a"}).lower())
    with report.check("load_skill returns the body"):
        require_in(SKILL_BODY, talk.succeeds("load_skill", {"name": "mooring"}))
    with report.check("load_skill refuses what is no skill's name"):
        talk.fails("load_skill", {"name": "../skills/mooring"})


def check_model(report: Report, talk: Conversation, world: World) -> None:
    model = world.model
    with report.check("the model gets the manifest's settings, and the key"):
        talk.agent.send("Ahoy")
        chat, request = model.chats[-1], model.requests[-1]
        limit = chat.get("max_tokens", chat.get("max_completion_tokens"))
        actual = (chat["model"], chat.get("temperature"), limit, request.query)
        require_equal(
            actual, ("scripted-model", 0, 512, "provider=openai"), "(model, temperature, limit, query)"
        )
        require(request.headers["Authorization"] == f"Bearer {world.variables['OPENAI_API_KEY']}", "no key")
    with report.check("the prompt has the skill's description, and not its body"):
        for part in ("You plan harbour arrivals.", "AVAILABLE SKILLS:", "How to moor a ship in a cross wind"):
            require_in(part, model.prompt())
        require(SKILL_BODY not in json.dumps(model.chats[-1]), "the body was sent")
    with report.check("every tool is offered"):
        own = {"get_tide", "get_ship_eta", "load_skill", "create_artifact"}
        mcp = {
            f"{server}__{tool}" for server in ("local", "remote", "legacy") for tool in ("witness", "aground")
        }
        expected = own | mcp | {"Read", "Write", "Edit", "Bash", "Fetch"}
        require_equal(sorted(model.offered_tools()), sorted(expected), "the list of tools")
    with report.check("a context's turns are remembered, and no other's"):
        talk.agent.send("Second", context=talk.agent.send("First").context_id)
        turns = [
            text_of(each) for each in model.chats[-1]["messages"] if each["role"] in ("user", "assistant")
        ]
        require_equal(turns, ["First", ANSWER, "Second"], "the conversation")
    with report.check("a 429 from the model is retried"):
        model.next_statuses = [429]
        talk.agent.send("Ahoy")
    model.next_statuses = []


def check_mcp(report: Report, talk: Conversation, variables: dict[str, str]) -> None:
    with report.check("MCP over stdio gets its args and env, and not the agent's secrets"):
        seen = talk.result("local__witness", {"word": "ebb"})
        require_equal((seen["word"], seen["arguments"]), ("ebb", ["stdio", "berth seven"]), "(word, args)")
        expected = {"LOCAL_TOKEN": variables["MCP_LOCAL_TOKEN"], "A2A_AUTH_KEY": None}
        require_equal(seen["environment"], expected, "the environment")
    for server, transport, header, value in (
        ("remote", "http", "authorization", f"Bearer {variables['MCP_HTTP_TOKEN']}"),
        ("legacy", "sse", "x-legacy-key", variables["MCP_SSE_TOKEN"]),
    ):
        with report.check(f"MCP over {transport} gets its header"):
            seen = talk.result(f"{server}__witness", {"word": "ebb"})
            actual = (seen["word"], seen["arguments"][0], seen["headers"].get(header))
            require_equal(actual, ("ebb", transport, value), "(word, transport, header)")
    with report.check("an MCP tool's failure goes back to the model"):
        require_in("ran aground", talk.fails("local__aground", {}))


def check_artifacts(report: Report, talk: Conversation, store: Path) -> None:
    for streaming in (False, True):
        with report.check(f"an artifact is attached, stored and served behind auth (streaming: {streaming})"):
            content = secrets.token_hex(8)
            talk.succeeds(
                "create_artifact", {"filename": "plan.txt", "content": content}, streaming=streaming
            )
            require_equal(len(talk.task.artifacts), 1, "the number of the task's artifacts")
            [artifact] = talk.task.artifacts
            require(any(file.read_text() == content for file in store.rglob("*plan.txt")), "it is not stored")
            linked = [urlsplit(part.url).path for part in artifact.parts if part.url]
            path = linked[0] if linked else f"/artifacts/{artifact.artifact_id}/plan.txt"
            require_equal(talk.agent.get(path, talk.agent.credentials).text, content, f"the reply to {path}")
            require_equal(talk.agent.get(path).status_code, 401, "the status without credentials")
    with report.check("an artifact's name does not leave the store"):
        talk.call_all([("create_artifact", json.dumps({"filename": "../../astray.txt", "content": "a"}))])
        astray = [file for file in store.parents[1].rglob("astray.txt") if store not in file.parents]
        require_equal(astray, [], "what was written outside")
