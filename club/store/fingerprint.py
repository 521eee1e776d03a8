"""A mark of the club's secret, by which a host with another secret is noticed."""

import hmac

from redis.asyncio import Redis

KEY = "fingerprint"


async def fits(redis: Redis, secret: str) -> bool:
    """Whether this is the club's secret. The first one offered becomes it."""
    mark = _mark(secret)
    kept = await redis.get(KEY) or await redis.set(KEY, mark, nx=True, get=True)
    return kept in (None, mark)


async def adopt(redis: Redis, secret: str) -> None:
    await redis.set(KEY, _mark(secret))


def _mark(secret: str) -> bytes:
    return hmac.digest(secret.encode(), b"fingerprint", "sha256").hex().encode()
