"""The official A2A clients behind one interface, so that they face the same checks.

What goes in and comes out is protobuf's JSON, as read and written by the SDK's own types.
"""

import asyncio
import json
import os
import queue
import subprocess
import threading
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import httpx
from a2a import types
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.utils.errors import A2AError
from clients_stage import PATIENCE, in_state
from google.protobuf.json_format import MessageToDict, ParseDict
from hooked import Json
from report import Failure, require, require_equal

HERE = Path(__file__).resolve().parent
MODULES = HERE.parents[2] / "target/tools/a2a/node_modules"


class Refused(Exception):
    """Has the name of the SDK's error."""


class Client:
    INVALID_PARAMS = "InvalidParamsError"

    def stream(self, method: str, params: Json) -> Iterator[Json]:
        raise NotImplementedError

    def call(self, method: str, params: Json) -> Json:
        (result,) = self.stream(method, params)
        return result

    def send(self, params: Json, expected: str) -> Json:
        return in_state(self.call("SendMessage", params)["task"], expected)

    def is_refused(self, method: str, params: Json, error: str) -> None:
        try:
            results = list(self.stream(method, params))
        except Refused as refusal:
            require_equal(refusal.args[0], error, f"after {refusal.args[1]!r} the error")
        else:
            raise Failure(f"{method} should give {error}, and gave {results}")


class PythonClient(Client):
    def __init__(self, url: str, binding: str) -> None:
        self._runner, self._paths = asyncio.Runner(), set[str]()
        hooks = {"request": [self._note]}
        self._http = httpx.AsyncClient(timeout=PATIENCE, trust_env=False, event_hooks=hooks)
        card = self._runner.run(A2ACardResolver(self._http, url).get_agent_card())
        self._binding = binding
        self._paths.clear()
        self._plain, self._streaming = (
            ClientFactory(
                ClientConfig(streaming=each, httpx_client=self._http, supported_protocol_bindings=[binding])
            ).create(card)
            for each in (False, True)
        )

    async def _note(self, request: httpx.Request) -> None:
        self._paths.add(request.url.path)

    async def _results(self, method: str, params: Json) -> AsyncIterator[Json]:
        kind, function = {
            "SendMessage": (types.SendMessageRequest, self._plain.send_message),
            "SendStreamingMessage": (types.SendMessageRequest, self._streaming.send_message),
            "SubscribeToTask": (types.SubscribeToTaskRequest, self._streaming.subscribe),
            "GetTask": (types.GetTaskRequest, self._plain.get_task),
            "ListTasks": (types.ListTasksRequest, self._plain.list_tasks),
            "CancelTask": (types.CancelTaskRequest, self._plain.cancel_task),
        }[method]
        outcome = function(ParseDict(params, kind()))
        if isinstance(outcome, AsyncIterator):
            async for event in outcome:
                yield MessageToDict(event)
        else:
            yield MessageToDict(await outcome)

    def stream(self, method: str, params: Json) -> Iterator[Json]:
        results = self._results(method, params)
        try:
            while (each := self._runner.run(asyncio.wait_for(anext(results, None), PATIENCE))) is not None:
                yield each
        except A2AError as error:
            raise Refused(type(error).__name__, str(error)) from None

    def close(self) -> None:
        self._runner.run(self._http.aclose())
        self._runner.close()
        require_binding(self._binding, self._paths)


class JavaScriptClient(Client):
    INVALID_PARAMS = "RequestMalformedError"

    def __init__(self, url: str, binding: str) -> None:
        self._binding, self._paths, self._id = binding, set[str](), 0
        self._child = subprocess.Popen(
            ["node", HERE / "clients_relay.cjs", url, binding],
            env={"PATH": os.environ["PATH"], "NODE_PATH": str(MODULES)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._lines = queue.Queue[Json]()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        for line in map(json.loads, self._child.stdout or ()):
            if "path" in line:
                self._paths.add(line["path"])
            else:
                self._lines.put(line)

    def stream(self, method: str, params: Json) -> Iterator[Json]:
        require(self._child.poll() is None, "the JavaScript client has ended")
        self._id += 1
        print(json.dumps([self._id, method, params]), file=self._child.stdin, flush=True)
        while True:
            match self._lines.get(timeout=PATIENCE):
                # The rest of a stream that a failed check has left behind.
                case {"id": other} if other != self._id:
                    continue
                case {"result": result}:
                    yield result
                case {"error": error}:
                    raise Refused(*error)
                case _:
                    return

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        require_binding(self._binding, self._paths)


def require_binding(binding: str, paths: set[str]) -> None:
    """A client that fell back to the other binding would pass every check."""
    require_equal({path == "/a2a" for path in paths}, {binding == "JSONRPC"}, f"whether {paths} are JSON-RPC")
