"""A mark of the club's secret, by which a host with another secret is noticed."""

import hmac

from club.store.store import Store

KEY = "fingerprint"


async def fits(store: Store, secret: str) -> bool:
    """Whether this is the club's secret. The first one offered becomes it."""
    mark = _mark(secret)
    kept = await store.redis.get(KEY) or await store.redis.set(KEY, mark, nx=True, get=True)
    return kept in (None, mark)


async def adopt(store: Store, secret: str) -> None:
    await store.redis.set(KEY, _mark(secret))


def _mark(secret: str) -> bytes:
    return hmac.digest(secret.encode(), b"fingerprint", "sha256").hex().encode()
