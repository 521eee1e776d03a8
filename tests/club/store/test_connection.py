import asyncio
from contextlib import ExitStack

import pytest
import redis

from club.store.connection import SentinelGroup, connect, connect_sync
from tests.support.redis import RedisServer, free_port


def test_a_sentinel_url():
    assert SentinelGroup.parse("redis+sentinel://:p%2Fw@d@one:1,[::1]:2,three/club/4") == (
        SentinelGroup(
            [("one", 1), ("::1", 2), ("three", 26379)],
            "club",
            4,
            {"username": None, "password": "p/w@d"},
        )
    )


@pytest.mark.parametrize("sentinel_config", [[], ["requirepass word"]], ids=["open", "locked"])
async def test_the_primary_is_found_through_any_live_sentinel(sentinel_config):
    with ExitStack() as stack:
        primary = stack.enter_context(RedisServer("requirepass word", port=free_port()))
        watch = [
            f"sentinel monitor club 127.0.0.1 {primary.port} 1",
            "sentinel auth-pass club word",
        ]
        sentinel = stack.enter_context(
            RedisServer(*sentinel_config, *watch, port=free_port(), sentinel=True)
        )
        url = f"redis+sentinel://:word@127.0.0.1:{free_port()},127.0.0.1:{sentinel.port}/club/2"
        async with connect(url) as client:
            await asyncio.gather(*(client.incr("count") for _ in range(200)))
        with connect_sync(url) as client:
            assert client.get("count") == b"200"
            assert client.client_info()["db"] == 2


async def test_a_command_whose_answer_is_lost_is_not_sent_again(redis_url):
    async with connect(redis_url) as client, connect(redis_url) as other:
        identity = await client.client_id()
        waiting = asyncio.create_task(client.blpop(["nothing"], 2))
        while not (await other.info("clients"))["blocked_clients"]:
            assert not waiting.done()
        await other.client_kill_filter(identity)
        with pytest.raises(redis.ConnectionError):
            await waiting
