"""A minimal agent on the official Python SDK, with its SQLite task store.

Usage: serve_peer.py PORT MODEL_PORT DATABASE

It has the SDK's default request handler. The rest is chosen for speed: uvloop, httptools, no access log, a
bare client for the model, a write-ahead log, and no `WORKING` update to save.
"""

import sys
from typing import Any

import uvicorn
from a2a.helpers import new_task_from_user_message, new_text_part
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_jsonrpc_routes
from a2a.server.tasks import DatabaseTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard
from serve_http import HOST, Connection

# SQLAlchemy is only in this agent's own environment.
from sqlalchemy import event  # type: ignore[import-not-found]
from sqlalchemy.ext.asyncio import create_async_engine  # type: ignore[import-not-found]
from starlette.applications import Starlette


class Executor(AgentExecutor):
    def __init__(self, model_port: int) -> None:
        self._model_port = model_port
        self._idle: list[Connection] = []

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.message
        task = new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        messages = [
            {"role": "system", "content": "Answer briefly."},
            {"role": "user", "content": context.get_user_input()},
        ]
        connection = self._idle.pop() if self._idle else await Connection.open(self._model_port)
        reply = await connection.post("/v1/chat/completions", {"model": "instant", "messages": messages})
        self._idle.append(connection)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        await updater.add_artifact([new_text_part(reply["choices"][0]["message"]["content"])])
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        raise NotImplementedError


def as_durable_as_adl(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA journal_mode = WAL")
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.close()


def main(port: str, model_port: str, database: str) -> None:
    # With more connections, writers sleep on SQLite's lock.
    engine = create_async_engine(f"sqlite+aiosqlite:///{database}", pool_size=1, max_overflow=0)
    event.listen(engine.sync_engine, "connect", as_durable_as_adl)
    card = AgentCard(name="tides", version="1.0.0", capabilities=AgentCapabilities(streaming=True))
    handler = DefaultRequestHandler(Executor(int(model_port)), DatabaseTaskStore(engine), card)
    app = Starlette(routes=create_jsonrpc_routes(handler, "/a2a"))
    uvicorn.run(app, host=HOST, port=int(port), loop="uvloop", http="httptools", log_level="warning")


if __name__ == "__main__":
    main(*sys.argv[1:])
