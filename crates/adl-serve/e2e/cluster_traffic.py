"""The model and the shop as a cluster sees them, and a dam that catches runs at chosen points."""

import json
import re
import threading
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from hooked import Dropped, Json
from loopback import Reply, Request
from planned_model import PlannedModel
from tap import Tap

Point = Literal["first turn", "before the effect", "after the effect", "last turn"]
POINTS: tuple[Point, ...] = ("first turn", "before the effect", "after the effect", "last turn")
EACH_POINT = 2
# The runs that a worker drives at once, so that a full dam holds all of them.
SLOTS = EACH_POINT * len(POINTS)
# Python's default of 5 would stall a burst of connections for seconds.
BACKLOG = 512


@dataclass(frozen=True)
class Held:
    process: str
    point: Point
    tag: str


class Dam:
    """While closed, it holds two runs of each worker at each point."""

    def __init__(self) -> None:
        self.held: list[Held] = []
        self.dead: set[str] = set()
        self._lock, self._opened = threading.Lock(), threading.Event()
        self._opened.set()

    def close(self) -> None:
        with self._lock:
            self.held, self._opened = [], threading.Event()

    def open(self) -> None:
        self._opened.set()

    def reach(self, process: str, point: Point, tag: str) -> None:
        with self._lock:
            opened = self._opened
            count = sum((each.process, each.point) == (process, point) for each in self.held)
            if opened.is_set() or count == EACH_POINT or process in self.dead:
                return
            self.held.append(Held(process, point, tag))
        opened.wait()
        if process in self.dead:
            raise Dropped


def sender(request: Request) -> str:
    """Each process has its name as its key."""
    return request.headers["Authorization"].removeprefix("Bearer ")


def tag_in(text: str) -> str:
    return re.findall(r"order-\d+", text)[0]


class Buyer(PlannedModel):
    """Buys what the goal names, and answers with the result."""

    def __init__(self, dam: Dam) -> None:
        super().__init__()
        self._dam = dam
        self._server.socket.listen(BACKLOG)

    def serve(self, request: Request, body: Json) -> Reply:
        point: Point = "last turn" if body["messages"][-1]["role"] == "tool" else "first turn"
        self._dam.reach(sender(request), point, tag_in(json.dumps(body["messages"])))
        return super().serve(request, body)

    def _turn(self, messages: list[Json]) -> Json:
        if messages[-1]["role"] == "tool":
            return {"content": messages[-1]["content"]}
        function = {"name": "shop__buy", "arguments": json.dumps({"tag": tag_in(json.dumps(messages))})}
        return {"tool_calls": [{"id": "call_0", "type": "function", "function": function}]}


class Till(Tap):
    """Stands before the shop, and knows who has called for each order."""

    def __init__(self, target: int, dam: Dam) -> None:
        super().__init__(target)
        self._dam = dam
        self._server.socket.listen(BACKLOG)
        self.calls: list[tuple[str, str]] = []

    def serve(self, request: Request, body: Json) -> Reply:
        if body.get("method") != "tools/call":
            return super().serve(request, body)
        process, tag = sender(request), body["params"]["arguments"]["tag"]
        self.calls.append((tag, process))
        self._dam.reach(process, "before the effect", tag)
        reply = super().serve(request, body)
        self._dam.reach(process, "after the effect", tag)
        return reply


def not_once(items: list[str], expected: list[str]) -> dict[str, int]:
    """The count of each item that is missing, repeated or unexpected."""
    counts, wanted = Counter(items), set(expected)
    return {item: counts[item] for item in sorted({*counts, *wanted}) if counts[item] != (item in wanted)}
