"""How often one player or address may do something, counted in the commit that does it."""

from math import ceil
from typing import NamedTuple

from club.change import Change
from club.refusal import Code, Refusal
from club.store.record import Record


class Quota(NamedTuple):
    name: str
    times: int
    seconds: int


class Tally(Record, kw_only=True):
    KIND = "tally"

    used: int = 0
    until: float

    def lifetime(self, now: float) -> float:
        return self.until - now


async def spend(change: Change, quota: Quota, who: str) -> None:
    """Count one use, or refuse."""
    if not change.settings.rate_limits:
        return
    id = f"{quota.name}:{who}"
    tally = await change.find(Tally, id)
    if tally is None or tally.until <= change.now:
        tally = Tally(id=id, until=change.now + quota.seconds)
    if tally.used >= quota.times:
        minutes = ceil((tally.until - change.now) / 60)
        raise Refusal(Code.RATE_LIMITED, "too-often", minutes=minutes)
    tally.used += 1
    change.save(tally)
