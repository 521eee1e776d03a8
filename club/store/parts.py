"""Which dispatchers and workers are running, for the host to see."""

import os
import socket
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from redis import RedisError
from redis.asyncio import Redis

KEY = "parts"
REPORT_SECONDS = 5
GONE_AFTER_SECONDS = 15


@dataclass(frozen=True, slots=True)
class Part:
    name: str  # "dispatcher", or a worker's queue
    host: str
    pid: int


async def report(redis: Redis, name: str) -> None:
    """Say that this process is running, as it must every `REPORT_SECONDS`."""
    now, _ = await redis.time()
    async with redis.pipeline() as pipeline:
        pipeline.zadd(KEY, {_member(name): now})
        pipeline.zremrangebyscore(KEY, "-inf", now - GONE_AFTER_SECONDS)
        pipeline.expire(KEY, GONE_AFTER_SECONDS)
        await pipeline.execute()


async def withdraw(redis: Redis, name: str) -> None:
    with suppress(RedisError):
        await redis.zrem(KEY, _member(name))


async def running(redis: Redis) -> list[Part]:
    now, _ = await redis.time()
    members: Any = await redis.zrangebyscore(KEY, now - GONE_AFTER_SECONDS, "+inf")
    entries = (member.decode().split(" ", 2) for member in sorted(members))
    return [Part(name, host, int(pid)) for name, pid, host in entries]


def _member(name: str) -> str:
    return f"{name} {os.getpid()} {socket.gethostname()}"
