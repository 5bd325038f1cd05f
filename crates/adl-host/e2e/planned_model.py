"""An OpenAI-style model that follows a plan. It finds its place in the request, so it can be asked twice."""

import json

from hooked import HookedServer, Json
from loopback import Reply, Request, json_reply

Call = tuple[str, Json]


class PlannedModel(HookedServer):
    """Makes one call a turn, and then answers with every result that it can see."""

    def __init__(self) -> None:
        super().__init__()
        self.plan: list[Call] = []
        self.chats: list[Json] = []
        self.summaries = 0
        self.faults: list[str] = []

    def environment(self) -> dict[str, str]:
        return {"A2A_AGENT_CLIENT_BASE_URL": f"{self.url}/v1", "A2A_AGENT_CLIENT_API_KEY": "model-key"}

    def serve(self, request: Request, body: Json) -> Reply:
        messages = body["messages"]
        if is_parted(messages):
            self.faults.append(f"a call is parted from its result in {messages}")
            return json_reply({"error": {"message": self.faults[-1]}}, 400)
        if messages[0]["content"].startswith("Summarize an agent's work"):
            self.summaries += 1
            # It keeps nothing, so whatever survives was kept by the host.
            message: Json = {"content": "Some work was done."}
        else:
            self.chats.append(body)
            message = self._turn(messages)
        reason = "tool_calls" if "tool_calls" in message else "stop"
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}
        return json_reply({"choices": [choice], "usage": {"total_tokens": 2}})

    def _turn(self, messages: list[Json]) -> Json:
        turns = [message for message in messages if message["role"] == "assistant"]
        step = 0
        if turns:
            calls = turns[-1].get("tool_calls")
            step = int(calls[0]["id"].removeprefix("call_")) + 1 if calls else len(self.plan)
        if step < len(self.plan):
            name, arguments = self.plan[step]
            function = {"name": name, "arguments": json.dumps(arguments)}
            return {"tool_calls": [{"id": f"call_{step}", "type": "function", "function": function}]}
        return {
            "content": "\n".join(each["content"] for each in messages if each["role"] in ("tool", "user"))
        }

    def offered(self) -> list[str]:
        return [tool["function"]["name"] for tool in self.chats[-1].get("tools", [])]

    def results(self) -> list[str]:
        return [message["content"] for message in self.chats[-1]["messages"] if message["role"] == "tool"]


def is_parted(messages: list[Json]) -> bool:
    """Providers refuse a call that its result doesn't follow, and a result without its call."""
    due: list[str] = []
    for message in messages:
        if message["role"] == "tool":
            if not due or due.pop(0) != message["tool_call_id"]:
                return True
        elif due:
            return True
        else:
            due = [call["id"] for call in message.get("tool_calls", [])]
    return bool(due)
