"""The least that a durable move can cost: a bare Starlette route on the same server and client.

It looks a token up, loads 2 KB of state, and commits by a Lua script that checks the version,
writes the state, a log entry and due work, and publishes. `moves` runs it as its own process.
"""

import json
import sys

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from club.store.connection import connect

TOKEN = "floor-token"
_UNIT = {"kind": "infantry", "owner": "p1", "at": "c4", "strength": 3, "moved": False}
STATE = json.dumps({"version": 0, "units": [{"id": id, **_UNIT} for id in range(24)]})

_COMMIT = """
if (redis.call('GET', KEYS[2]) or '0') ~= ARGV[1] then return 0 end
redis.call('INCR', KEYS[2])
redis.call('SET', KEYS[1], ARGV[2])
redis.call('RPUSH', KEYS[3], ARGV[3])
redis.call('ZADD', KEYS[4], ARGV[1], KEYS[1])
redis.call('PUBLISH', 'floor', KEYS[1])
return 1
"""


def floor_app(redis_url: str) -> Starlette:
    redis = connect(redis_url)
    commit = redis.register_script(_COMMIT)

    async def move(request: Request) -> Response:
        given = await request.json()
        if not await redis.get(request.headers["authorization"].removeprefix("Bearer ")):
            return Response(status_code=401)
        key = f"floor:{given['game']}"
        state = json.loads(await redis.get(key) or STATE)
        state["units"][0]["at"] = given["move"]
        state["version"] += 1
        keys = [key, f"{key}:version", f"{key}:log", "floor:due"]
        if not await commit(keys, [state["version"] - 1, json.dumps(state), given["move"]]):
            return Response(status_code=409)
        return JSONResponse({"version": state["version"], "units": state["units"][:5]})

    return Starlette(routes=[Route("/move", move, methods=["POST"])])


if __name__ == "__main__":
    uvicorn.run(
        floor_app(sys.argv[1]),
        port=int(sys.argv[2]),
        loop="uvloop",
        http="httptools",
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_level="warning",
    )
