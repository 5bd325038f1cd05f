"""Starts a generated agent, and talks to it through the official A2A client."""

import asyncio
import json
import os
import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import httpx
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.types import Message, Part, Role, SendMessageRequest, Task, TaskState
from loopback import HOST, free_port
from process import Process
from project import ADL, Project, run
from report import Failure, Report, require, require_equal, tail
from scripted_model import ANSWER, ScriptedModel

CARD_PATH = "/.well-known/agent-card.json"
# Of the caller's environment an agent gets only what a toolchain needs, so no real key, proxy or endpoint.
INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "CARGO_HOME", "RUSTUP_HOME", "GOPATH", "GOCACHE", "GOROOT")


def basic_environment() -> dict[str, str]:
    return {name: os.environ[name] for name in INHERITED if name in os.environ}


def answer_of(task: Task) -> str:
    return "".join(part.text for part in task.status.message.parts)


class Agent(Process):
    def __init__(self, project: Project, label: str, environment: Mapping[str, str]) -> None:
        self.port = free_port()
        self.url = f"http://{HOST}:{self.port}"
        self.credentials: Mapping[str, str] = {}
        address = {"A2A_SERVER_HOST": HOST, "A2A_SERVER_PORT": str(self.port)}
        variables = {**basic_environment(), **project.environment, **address, **environment}
        log = project.folder.parent / f"{project.folder.name}-{label}.log"
        super().__init__(project.start_command, project.folder, variables, log)

    def get(self, path: str, headers: Mapping[str, str] | None = None) -> httpx.Response:
        return httpx.get(self.url + path, headers=headers, timeout=20, trust_env=False)

    def rpc(
        self, method: str, params: object, headers: Mapping[str, str], path: str = "/a2a"
    ) -> httpx.Response:
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        headers = {"A2A-Version": "1.0", **headers}
        return httpx.post(self.url + path, json=body, headers=headers, timeout=30, trust_env=False)

    def post_message(self, headers: Mapping[str, str], path: str = "/a2a") -> httpx.Response:
        message = {"messageId": str(uuid.uuid4()), "role": "ROLE_USER", "parts": [{"text": "Ahoy"}]}
        return self.rpc("SendMessage", {"message": message}, headers, path)

    def is_healthy(self) -> bool:
        try:
            return self.get("/health").status_code == 200
        except httpx.TransportError:
            return False

    def valid_card(self) -> Any:
        """The served card, if `adl card validate` finds no error in it."""
        card = self.get(CARD_PATH).raise_for_status().json()
        run([ADL, "card", "validate", "--no-config", self.url + CARD_PATH], self.log_file.parent)
        return card

    def send(self, text: str, *, streaming: bool = False, context: str = "") -> Task:
        """Sends a message, and returns the completed task."""
        task = asyncio.run(asyncio.wait_for(self._send(text, streaming, context), 45))
        require(task.status.state == TaskState.TASK_STATE_COMPLETED, f"the task did not complete:\n{task}")
        return task

    async def _send(self, text: str, streaming: bool, context: str) -> Task:
        async with httpx.AsyncClient(headers=self.credentials, timeout=40, trust_env=False) as http:
            card = await A2ACardResolver(http, self.url).get_agent_card()
            urls = [interface.url for interface in card.supported_interfaces]
            require_equal(urls, [f"http://localhost:{self.port}/a2a"], "the list of the card's interfaces")
            require(card.capabilities.streaming or not streaming, "the card does not declare streaming")
            client = ClientFactory(ClientConfig(streaming=streaming, httpx_client=http)).create(card)
            message = Message(
                message_id=str(uuid.uuid4()), context_id=context, role=Role.ROLE_USER, parts=[Part(text=text)]
            )
            task = Task()
            async for event in client.send_message(SendMessageRequest(message=message)):
                if event.HasField("task"):
                    task.CopyFrom(event.task)
                elif event.HasField("status_update"):
                    task.status.CopyFrom(event.status_update.status)
                elif event.HasField("artifact_update"):
                    task.artifacts.append(event.artifact_update.artifact)
                else:
                    raise Failure(f"expected a task, and got:\n{event}")
            return task


@contextmanager
def running(report: Report, project: Project, label: str, environment: Mapping[str, str]) -> Iterator[Agent]:
    """A healthy agent, stopped afterwards. Its log goes into the report if anything failed meanwhile."""
    failures_before = len(report.failures)
    with Agent(project, label, environment) as agent:
        agent.wait_until(agent.is_healthy)
        require(agent.exit_code() is None, f"it exited with {agent.exit_code()}:\n{tail(agent.log())}")
        try:
            yield agent
            with report.check(f"SIGTERM ends it cleanly ({label})"):
                require_equal(agent.terminate(), 0, "the exit code")
        finally:
            if len(report.failures) > failures_before:
                report.note(f"the end of {agent.log_file}", tail(agent.log()))


class Conversation:
    """Has the scripted model call an agent's tools, one task for each call."""

    def __init__(self, agent: Agent, model: ScriptedModel) -> None:
        self.agent = agent
        self.model = model
        self.task = Task()

    def call_all(self, calls: list[tuple[str, str]], *, streaming: bool = False) -> list[str]:
        self.model.next_calls = calls
        try:
            self.task = self.agent.send("Use your tools.", streaming=streaming)
        finally:
            self.model.next_calls = []
        require_equal(answer_of(self.task), ANSWER, "the task's status message")
        results = self.model.tool_results()
        ids = [f"call_{index}" for index in range(len(calls))]
        require_equal(sorted(results), ids, "the list of calls that the model got a result for")
        return [results[each] for each in ids]

    def succeeds(self, tool: str, arguments: object, *, streaming: bool = False) -> str:
        [result] = self.call_all([(tool, json.dumps(arguments))], streaming=streaming)
        require(not result.startswith("Error: "), f"{tool} {arguments} failed: {result}")
        return result

    def result(self, tool: str, arguments: object) -> Any:
        text = self.succeeds(tool, arguments)
        try:
            return json.loads(text)
        except ValueError:
            raise Failure(f"the result of {tool} is not JSON: {text!r}") from None

    def fails(self, tool: str, arguments: object) -> str:
        [result] = self.call_all([(tool, json.dumps(arguments))])
        require(
            result.startswith("Error: "), f"{tool} {arguments} should give `Error: `, and gave {result!r}"
        )
        return result
