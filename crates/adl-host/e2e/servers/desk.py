"""An MCP server on the official Python SDK, which seals `requestState` with a key of its process.

Usage: desk.py stdio | http PORT | sse PORT. Each side effect is a line of the file $LEDGER.
"""

import os
import sys
from typing import Annotated

from mcp.server.mcpserver import Context, Elicit, MCPServer, Resolve
from pydantic import BaseModel

server = MCPServer("desk", log_level="WARNING")


class Who(BaseModel):
    name: str


def ask() -> Elicit[Who]:
    return Elicit("Name?", Who)


@server.tool()
def greet(who: Annotated[Who, Resolve(ask)]) -> str:
    with open(os.environ["LEDGER"], "a") as ledger:
        print("greet", who.name, file=ledger)
    return f"hello {who.name}"


@server.tool()
def echo(word: str, context: Context) -> str:
    return f"{word} at {(context.headers or {}).get('x-berth', 'no berth')}"


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["stdio"]:
            server.run()
        case ["http", port]:
            server.run("streamable-http", host="127.0.0.1", port=int(port))
        case ["sse", port]:
            server.run("sse", host="127.0.0.1", port=int(port))
        case _:
            sys.exit(__doc__)
