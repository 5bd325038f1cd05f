"""A loopback server that lets a check act just before and just after each request is served."""

import json
import sys
from collections.abc import Callable
from typing import Any, Literal

from loopback import Reply, Request, Server

Moment = Literal["before", "after"]
Json = dict[str, Any]


class Dropped(ConnectionError):
    """Raised by a hook, to close the connection without a reply."""


class HookedServer(Server):
    def __init__(self) -> None:
        super().__init__()
        # "after" is once the request has had its effect, and before the client hears of it.
        self.hook: Callable[[Moment, Json], None] = lambda moment, body: None
        report = self._server.handle_error

        def unless_cut(request: Any, client_address: Any) -> None:
            if not isinstance(sys.exception(), ConnectionError):
                report(request, client_address)

        self._server.handle_error = unless_cut  # type: ignore[method-assign]

    def answer(self, request: Request) -> Reply:
        body = json.loads(request.body or b"{}")
        self.hook("before", body)
        reply = self.serve(request, body)
        self.hook("after", body)
        return reply

    def serve(self, request: Request, body: Json) -> Reply:
        raise NotImplementedError
