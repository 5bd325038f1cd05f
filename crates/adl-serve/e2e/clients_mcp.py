"""The agent as a tool of the official MCP client, and of another agent."""

import asyncio
from typing import Any

from clients_stage import PATIENCE, Served, Stage, at_once, eventually, message, said
from hooked import Json
from loopback import json_reply
from mcp import Client, types
from real_servers import remote
from report import require, require_equal, require_in

GOAL = {"goal": "Run the errand."}


def call(server: Served, arguments: Json, **options: Any) -> tuple[types.Tool, types.CallToolResult]:
    async def session() -> tuple[types.Tool, types.CallToolResult]:
        async with Client(f"{server.url}/mcp", **options) as client:
            (tool,) = (await client.list_tools()).tools
            return tool, await client.call_tool(tool.name, arguments)

    return asyncio.run(asyncio.wait_for(session(), PATIENCE))


def check_call(stage: Stage) -> None:
    server = stage.serve("--mcp")
    for mode in ("auto", "2026-07-28", "legacy"):
        tag = stage.plan("buy")
        tool, result = call(server, GOAL, mode=mode)
        require_equal((tool.name, tool.input_schema["required"]), ("errands", ["goal"]), "the tool")
        require_in(f"bought {tag}", str(result.content))
        require_equal((result.is_error, stage.effects(tag)), (False, ["buy"]), f"the outcome in mode {mode}")
    require(call(server, {})[1].is_error, "a call without a goal is no error")


def check_input_rounds(stage: Stage) -> None:
    server = stage.serve("--mcp", policy={"default": "allow", "ask": ["shop/buy"], "approver": "caller"})
    answers: list[Json] = [{"approve": True}, {"name": "Ada"}, {"name": "Bo"}]

    async def reply(context: object, params: object) -> types.ElicitResult:
        return types.ElicitResult(action="accept", content=answers.pop(0))

    tag = stage.plan("buy", "checkout", rounds=2)
    require_in("checked out for Ada and Bo", str(call(server, GOAL, elicitation_callback=reply)[1].content))
    require_equal(stage.effects(tag), ["buy", "checkout"], "the effects")
    tag = stage.plan("buy")
    require(call(server, GOAL, mode="legacy")[1].is_error, "a question to an older client is no error")
    require_equal(stage.effects(tag), [], "the effects without approval")


def check_schemas_are_the_contract(stage: Stage) -> None:
    schema = {"type": "object", "properties": {"crew": {"type": "integer"}}, "required": ["crew"]}
    server = stage.serve("--mcp", contract={"input": schema, "output": schema})
    choice = {"message": {"role": "assistant", "content": '{"crew": 3}'}, "finish_reason": "stop"}
    stage.model.serve = lambda request, body: json_reply({"choices": [choice]})
    tool, result = call(server, {"crew": 2})
    require_equal((tool.input_schema, tool.output_schema), (schema, schema), "the schemas")
    require_equal(result.structured_content, {"crew": 3}, "the result")
    require(call(server, {"crew": "two"})[1].is_error, "input that breaks the contract is no error")


def check_one_agent_as_the_tool_of_another(stage: Stage) -> None:
    """The Python SDK takes no task handles, and `adl` does."""
    inner, tag = stage.serve("--mcp"), stage.plan("bake")
    (folder := stage.folder / "outer").mkdir()
    other = Stage(folder, stage.stack, stage.servers, inner.port)
    other.entry = remote("inner", inner.port)
    other.model.plan = [("inner__errands", GOAL)]
    outer = other.serve()
    task = outer.send(at_once(message()), "WORKING")
    eventually(lambda: len(other.model.chats) > 1, "a task handle")
    stage.servers.finish_baking(tag)
    require_in(f"baked {tag}", said(outer.reaches(task, "COMPLETED")))
    stage.plan("checkout")
    task = outer.send(message(), "INPUT_REQUIRED")
    require_in("checked out for Ada", said(outer.send(message("Ada", task), "COMPLETED")))
