"""Redis clients from a URL. They fail quickly and never repeat a command by themselves."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import redis
import redis.asyncio
from redis.asyncio import BlockingConnectionPool, SentinelConnectionPool
from redis.asyncio.retry import Retry as AsyncRetry
from redis.backoff import NoBackoff
from redis.retry import Retry

SENTINEL = "redis+sentinel://"
SENTINEL_PORT = 26379
TIMEOUT = 3.0
CONNECT_TIMEOUT = 1.0
POOL = {"max_connections": 64, "timeout": TIMEOUT}
SOCKET = {"socket_timeout": TIMEOUT, "socket_connect_timeout": CONNECT_TIMEOUT}


@dataclass(frozen=True, slots=True)
class SentinelGroup:
    sentinels: list[tuple[str, int]]
    service: str
    db: int
    credentials: dict[str, Any]

    @classmethod
    def parse(cls, url: str) -> "SentinelGroup":
        """Read redis+sentinel://[[user]:password@]host:port,host:port/service[/db]."""
        login, _, rest = url.removeprefix(SENTINEL).rpartition("@")
        user, _, password = login.partition(":")
        hosts, _, path = rest.partition("/")
        service, _, db = path.rstrip("/").partition("/")
        if not service:
            raise ValueError("the service's name is missing")
        credentials = {"username": unquote(user) or None, "password": unquote(password) or None}
        sentinels = [_host_and_port(host.strip()) for host in hosts.split(",")]
        return cls(sentinels, unquote(service), int(db or 0), credentials)

    def sentinel_options(self) -> list[dict[str, Any]]:
        """Each Sentinel is asked without the password, then with it: either set-up is common."""
        logins = [{}, self.credentials] if self.credentials["password"] else [{}]
        timeouts = {"socket_timeout": CONNECT_TIMEOUT, "socket_connect_timeout": CONNECT_TIMEOUT}
        return [
            {"host": host, "port": port, **timeouts, **login}
            for host, port in self.sentinels
            for login in logins
        ]


def _host_and_port(text: str) -> tuple[str, int]:
    host, colon, port = text.rpartition(":")
    if not colon or text.endswith("]"):
        host, port = text, str(SENTINEL_PORT)
    if not host or not 0 < int(port) < 65536:
        raise ValueError("a Sentinel needs a host and a port")
    return host.strip("[]"), int(port)


class _SentinelPool(SentinelConnectionPool, BlockingConnectionPool):  # type: ignore[misc]
    def __init__(self, service: str, manager: redis.asyncio.Sentinel, **options: Any) -> None:
        super().__init__(service, manager, **options)  # type: ignore[no-untyped-call]

    async def aclose(self) -> None:
        await super().aclose()
        await self.sentinel_manager.aclose()


def connect(url: str) -> redis.asyncio.Redis:
    """The club's client. It connects at its first command; `aclose()` closes all it opened."""
    retry = AsyncRetry(NoBackoff(), 0)
    options: dict[str, Any] = {**POOL, **SOCKET, "retry": retry}
    if not url.startswith(SENTINEL):
        pool = BlockingConnectionPool.from_url(url, **options)
        return redis.asyncio.Redis.from_pool(pool)
    group = SentinelGroup.parse(url)
    manager = redis.asyncio.Sentinel([])
    manager.sentinels = [redis.asyncio.Redis(**o, retry=retry) for o in group.sentinel_options()]
    return redis.asyncio.Redis.from_pool(
        _SentinelPool(group.service, manager, db=group.db, **group.credentials, **options)
    )


def connect_sync(url: str, timeout: float = TIMEOUT) -> redis.Redis:
    """A blocking client, for RQ and for the supervisor."""
    retry = Retry(NoBackoff(), 0)
    options: dict[str, Any] = {**SOCKET, "socket_timeout": timeout, "retry": retry}
    if not url.startswith(SENTINEL):
        return redis.Redis.from_url(url, **options)
    group = SentinelGroup.parse(url)
    manager = redis.Sentinel([])
    manager.sentinels = [redis.Redis(**o, retry=retry) for o in group.sentinel_options()]
    return redis.Redis.from_pool(
        redis.SentinelConnectionPool(  # type: ignore[no-untyped-call]
            group.service, manager, db=group.db, **group.credentials, **options
        )
    )
