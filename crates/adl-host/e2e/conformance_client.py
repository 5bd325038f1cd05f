"""The client that the MCP conformance suite starts: `adl run` and `adl resume`, and a scripted model.

This file speaks no MCP. It chooses the calls, as a model would, and answers the questions, as a user would.
Usage: conformance_client.py ADL SERVER_URL
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from loopback import Reply, Request, Server, json_reply
from report import require, require_equal

Json = dict[str, Any]

SERVER = "suite"
PAUSED = 3
MOST_RESUMES = 20
SAMPLES = {"string": "text", "number": 2, "integer": 2, "boolean": True, "array": [], "object": {}}


def sample(schema: Json, names: list[str]) -> Json:
    return {name: SAMPLES[schema["properties"][name].get("type", "string")] for name in names}


def plan(scenario: str, context: Json, tools: dict[str, Json]) -> list[tuple[str, Json]]:
    """The calls to make, given the schema of each tool that the host showed to the model."""
    if "toolCalls" in context:
        # The suite's `null` for a boolean breaks the tool's schema, so the host would refuse the call.
        return [
            (call["name"], {name: value for name, value in call["arguments"].items() if value is not None})
            for call in context["toolCalls"]
        ]
    if scenario == "json-schema-2020-12-preservation":
        return [("json_schema_echo", {"schema": tools["json_schema_2020_12_tool"]})]
    return [(name, sample(schema, schema.get("required", []))) for name, schema in tools.items()]


class Model(Server):
    """Makes the planned calls in its first turn, and ends in its second."""

    def answer(self, request: Request) -> Reply:
        chat = json.loads(request.body)
        results = [message["content"] for message in chat["messages"] if message["role"] == "tool"]
        functions = [tool["function"] for tool in chat.get("tools", [])]
        tools = {each["name"].removeprefix(f"{SERVER}__"): each["parameters"] for each in functions}
        context = json.loads(os.environ.get("MCP_CONFORMANCE_CONTEXT", "{}"))
        calls = [] if results else plan(os.environ["MCP_CONFORMANCE_SCENARIO"], context, tools)
        message: Json = {"role": "assistant", "content": None if calls else json.dumps(results)}
        if calls:
            message["tool_calls"] = [
                {
                    "id": f"call-{index}",
                    "type": "function",
                    "function": {"name": f"{SERVER}__{name}", "arguments": json.dumps(arguments)},
                }
                for index, (name, arguments) in enumerate(calls)
            ]
        reason = "tool_calls" if calls else "stop"
        return json_reply({"choices": [{"message": message, "finish_reason": reason}]})


def manifest(url: str) -> Json:
    return {
        "apiVersion": "adl.inference-gateway.com/v1",
        "kind": "Agent",
        "metadata": {"name": "conformance", "description": "Calls the suite's tools", "version": "1.0.0"},
        "spec": {
            "capabilities": {"streaming": False, "pushNotifications": False},
            "server": {"port": 8080},
            "language": {"typescript": {"packageName": "conformance", "nodeVersion": "24"}},
            "agent": {
                "provider": "openai",
                "model": "scripted",
                "mcp": {"enabled": True, "servers": [{"name": SERVER, "transport": "http", "url": url}]},
            },
            "x-host": {"policy": {"default": "allow"}},
        },
    }


def answers(pending: list[Json]) -> list[str]:
    """Fills in each field that has no default."""
    options = []
    for item in pending:
        require_equal(item["kind"], "input", "the reason for the pause")
        schema = item["schema"]
        names = [name for name, field in schema["properties"].items() if "default" not in field]
        options += ["--answer", f"{item['id']}={json.dumps(sample(schema, names))}"]
    return options


def main(adl: str, url: str) -> int:
    with tempfile.TemporaryDirectory() as folder, Model() as model:
        Path(folder, "agent.yaml").write_text(json.dumps(manifest(url)))
        environment = {"HOME": folder, "A2A_AGENT_CLIENT_BASE_URL": model.url}
        command = ["run", "agent.yaml", "--goal", "Call the tools."]
        for _ in range(MOST_RESUMES):
            done = subprocess.run(
                [adl, *command, "--format", "json"],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                text=True,
                check=False,
            )
            print(done.stdout, flush=True)
            if done.returncode != PAUSED:
                break
            run = json.loads(done.stdout)
            command = ["resume", run["id"], *answers(run["pending"])]
        require(done.returncode == 0, f"adl exited with {done.returncode}")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
