"""An OpenAI-style model that makes the tool calls it is told to, and then answers."""

import json
from typing import Any

from loopback import Reply, Request, Server, json_reply

ANSWER = "That is all from the model."


def text_of(message: dict[str, Any]) -> str:
    content = message.get("content") or ""
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


class ScriptedModel(Server):
    def __init__(self) -> None:
        super().__init__()
        self.chats: list[dict[str, Any]] = []
        self.next_calls: list[tuple[str, str]] = []
        self.next_statuses: list[int] = []

    def environment(self) -> dict[str, str]:
        return {"A2A_AGENT_CLIENT_BASE_URL": f"{self.url}/v1"}

    def answer(self, request: Request) -> Reply:
        if request.path != "/v1/chat/completions":
            return json_reply({"error": {"message": f"no route {request.path}"}}, 404)
        if self.next_statuses:
            return json_reply({"error": {"message": "try again"}}, self.next_statuses.pop(0))
        chat = json.loads(request.body)
        self.chats.append(chat)
        calls = [
            {"id": f"call_{index}", "type": "function", "function": {"name": name, "arguments": arguments}}
            for index, (name, arguments) in enumerate(self.next_calls)
        ]
        self.next_calls = []
        head = {"id": f"chat-{len(self.chats)}", "created": 1, "model": chat.get("model", "")}
        reason = "tool_calls" if calls else "stop"
        if chat.get("stream"):
            return _stream(head, calls, reason)
        message = {"content": None, "tool_calls": calls} if calls else {"content": ANSWER}
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}
        usage = {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}
        return json_reply({**head, "object": "chat.completion", "choices": [choice], "usage": usage})

    def prompt(self) -> str:
        messages = self.chats[-1]["messages"]
        return "\n".join(text_of(each) for each in messages if each["role"] in ("system", "developer"))

    def offered_tools(self) -> dict[str, dict[str, Any]]:
        return {tool["function"]["name"]: tool["function"] for tool in self.chats[-1].get("tools") or []}

    def tool_results(self) -> dict[str, str]:
        messages = self.chats[-1]["messages"]
        return {each["tool_call_id"]: text_of(each) for each in messages if each["role"] == "tool"}


def _stream(head: dict[str, Any], calls: list[dict[str, Any]], reason: str) -> Reply:
    """Splits arguments and text over two chunks, as real providers do."""
    deltas: list[dict[str, Any]] = [{"role": "assistant"}]
    for index, call in enumerate(calls):
        arguments = call["function"]["arguments"]
        first = {**call, "index": index, "function": {**call["function"], "arguments": arguments[:1]}}
        rest = {"index": index, "function": {"arguments": arguments[1:]}}
        deltas += [{"tool_calls": [first]}, {"tool_calls": [rest]}]
    if not calls:
        deltas += [{"content": ANSWER[:5]}, {"content": ANSWER[5:]}]
    choices = [
        {"index": 0, "delta": delta, "finish_reason": None if delta else reason} for delta in [*deltas, {}]
    ]
    events = [json.dumps({**head, "object": "chat.completion.chunk", "choices": [each]}) for each in choices]
    return Reply("".join(f"data: {event}\n\n" for event in [*events, "[DONE]"]).encode(), "text/event-stream")
