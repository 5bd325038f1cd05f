"""HTTP/1.1 with keep-alive and little else, so that the load and the model leave the cores to the server."""

import asyncio
import json
import re
from contextlib import suppress
from typing import Any, Self

HOST = "127.0.0.1"
ANSWER = "High tide is at noon."
# A goal with this word draws a call that needs an approval.
PAUSE = "Reserve"
Json = dict[str, Any]

LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


async def read_message(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    head = await reader.readuntil(b"\r\n\r\n")
    length = LENGTH.search(head)
    if not length:
        raise ValueError(f"no Content-Length in {head!r}")
    return head, await reader.readexactly(int(length[1]))


class Connection:
    def __init__(self, port: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._headers = f"Host: {HOST}:{port}\r\nA2A-Version: 1.0\r\nContent-Type: application/json"

    @classmethod
    async def open(cls, port: int) -> Self:
        return cls(port, *await asyncio.open_connection(HOST, port))

    async def post(self, path: str, value: Json) -> Json:
        body = json.dumps(value)
        request = f"POST {path} HTTP/1.1\r\n{self._headers}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
        self._writer.write(request.encode())
        head, content = await read_message(self._reader)
        if not head.startswith(b"HTTP/1.1 200"):
            raise ValueError(f"{path} gave {head.splitlines()[0]!r}: {content!r}")
        reply: Json = json.loads(content)
        return reply

    def close(self) -> None:
        self._writer.close()


def completion(reason: str, **message: object) -> bytes:
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": reason}
    body = json.dumps({"choices": [choice], "usage": {"total_tokens": 2}})
    return f"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


CALL = {"id": "call_0", "type": "function", "function": {"name": "book", "arguments": "{}"}}
ANSWERING, CALLING = completion("stop", content=ANSWER), completion("tool_calls", tool_calls=[CALL])


async def model(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Serves one connection as an OpenAI-style model that takes no time."""
    # Python 3.11 prints a traceback for a handler that ends as cancelled.
    with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
        while True:
            _, body = await read_message(reader)
            writer.write(CALLING if PAUSE.encode() in body and b"call_0" not in body else ANSWERING)
    writer.close()
