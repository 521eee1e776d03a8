"""The app under a real uvicorn on the test's event loop, and clients of its three transports."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager, nullcontext

import httpx
import pytest
import uvicorn
from websockets.asyncio.client import connect

from club.players.tokens import Scope, issue_token
from server.api import limits
from server.api.app import create_app

PATIENCE = 20


async def token_of(club, player, scopes=tuple(Scope), expires_at=None):
    """The token's text and its record."""

    async def issue(change):
        return issue_token(change, player.id, "test", scopes, expires_at)

    return await club.do(issue)


def bearing(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def code_of(answer):
    return answer["errors"][0]["extensions"]["code"]


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


class Socket:
    def __init__(self, connection):
        self.connection = connection

    async def send(self, **message):
        await self.connection.send(json.dumps(message))

    async def receive(self):
        return json.loads(await asyncio.wait_for(self.connection.recv(), PATIENCE))

    async def subscribe(self, query, id="1", /, **variables):
        await self.send(type="subscribe", id=id, payload={"query": query, "variables": variables})

    async def next(self):
        """The value of the one field in the next message, which must be a result."""
        message = await self.receive()
        assert message["type"] == "next", message
        assert "errors" not in message["payload"], message
        [value] = message["payload"]["data"].values()
        return value

    async def close_code(self):
        await asyncio.wait_for(self.connection.wait_closed(), PATIENCE)
        return self.connection.close_code


class Site:
    def __init__(self, app, port, http):
        self.service = app.state.service
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.http = http

    async def post(self, query, token=None, headers=None, **variables):
        body = {"query": query, "variables": variables}
        return await self.http.post("/graphql", json=body, headers=bearing(token) | (headers or {}))

    async def ask(self, query, token=None, **variables):
        return (await self.post(query, token, **variables)).json()

    @asynccontextmanager
    async def raw_socket(self, **options):
        options = {"subprotocols": ["graphql-transport-ws"], "proxy": None, **options}
        async with connect(f"ws://127.0.0.1:{self.port}/graphql", **options) as connection:
            yield Socket(connection)

    @asynccontextmanager
    async def socket(self, token=None, **options):
        async with self.raw_socket(**options) as socket:
            await socket.send(type="connection_init", payload=bearing(token))
            assert await socket.receive() == {"type": "connection_ack"}
            yield socket

    @asynccontextmanager
    async def events(self, query, token=None, **variables):
        """A function that awaits the next server-sent result; None stands for `complete`."""
        headers = {"Accept": "text/event-stream", **bearing(token)}
        body = {"query": query, "variables": variables}
        async with self.http.stream("POST", "/graphql", json=body, headers=headers) as response:
            assert response.headers["content-type"].startswith("text/event-stream")
            lines = response.aiter_lines()

            async def next_result():
                async for line in lines:
                    if line.startswith("data:"):
                        return json.loads(line[5:] or "null")
                raise EOFError

            yield next_result


class _Server(uvicorn.Server):
    capture_signals = staticmethod(nullcontext)


@asynccontextmanager
async def serving(club):
    app = create_app(club)
    config = uvicorn.Config(
        app,
        log_config=None,
        proxy_headers=False,
        ws_max_size=limits.BODY_BYTES,
        ws_per_message_deflate=False,
        lifespan="off",
    )
    config.load()
    server = _Server(config)
    server.lifespan = config.lifespan_class(config)
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    await server.startup([listener])
    options = {"trust_env": False, "timeout": PATIENCE, "verify": False}
    try:
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", **options) as http:
            yield Site(app, port, http)
    finally:
        # Uvicorn's own shutdown sleeps, which would double the time of most tests.
        server.servers[0].close()
        for connection in list(server.server_state.connections):
            connection.transport.abort()
        await eventually(lambda: not (server.server_state.tasks or server.server_state.connections))


@pytest.fixture
async def site(club):
    async with serving(club) as site:
        yield site
