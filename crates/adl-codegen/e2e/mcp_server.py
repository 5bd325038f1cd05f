"""An MCP server on the official SDK that tells what it was given.

Usage: mcp_server.py stdio ARGUMENT | http PORT | sse PORT
"""

import json
import os
import sys

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("witness", log_level="WARNING")


@server.tool(structured_output=False)
def witness(word: str, context: Context) -> str:
    """Repeats a word, with the server's arguments, headers and some of its environment."""
    return json.dumps(
        {
            "word": word,
            "arguments": sys.argv[1:],
            "headers": {name.lower(): value for name, value in (context.headers or {}).items()},
            "environment": {name: os.environ.get(name) for name in ("LOCAL_TOKEN", "A2A_AUTH_KEY")},
        }
    )


@server.tool(structured_output=False)
def aground() -> str:
    """Always fails."""
    raise ToolError("the ship ran aground")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["stdio", _]:
            server.run()
        case ["http", port]:
            server.run("streamable-http", host="127.0.0.1", port=int(port))
        case ["sse", port]:
            server.run("sse", host="127.0.0.1", port=int(port))
        case _:
            sys.exit(__doc__)
