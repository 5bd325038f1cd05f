"""Stands before a Streamable HTTP server, to see what it is sent."""

import json
from contextlib import closing
from http.client import HTTPConnection

from hooked import HookedServer, Json
from loopback import HOST, Reply, Request


class Tap(HookedServer):
    def __init__(self, target: int) -> None:
        super().__init__()
        self.target = target
        self.replies: list[bytes] = []
        self.refusal: Reply | None = None

    def serve(self, request: Request, body: Json) -> Reply:
        if self.refusal:
            return self.refusal
        headers = {name: value for name, value in request.headers.items() if name.lower() != "host"}
        with closing(HTTPConnection(HOST, self.target)) as connection:
            connection.request("POST", request.path, request.body, headers)
            response = connection.getresponse()
            self.replies.append(content := response.read())
        return Reply(content, response.getheader("Content-Type", "text/plain"), response.status)

    def sent(self, method: str) -> list[Json]:
        """The parameters of each such request."""
        bodies = (json.loads(request.body or b"{}") for request in self.requests)
        return [body["params"] for body in bodies if body.get("method") == method]
