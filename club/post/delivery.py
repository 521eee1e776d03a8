"""What becomes of a notice: sent, dropped, put off, held through an outage, or given up."""

from collections.abc import Mapping
from enum import StrEnum

from club import outages
from club.change import Change, Reading
from club.notices import Notice
from club.outages import OUTAGES, Cause
from club.paging import Page, places
from club.refusal import Code, Refusal
from club.settings import DAY
from club.store import keys
from club.store.record import Record
from club.store.store import Place
from club.store.work import Queue, Work

# Counted in tries, so that the time of an outage uses up none of the four days.
# The first minute has four, as a game by mail stands still until its notice is taken.
RETRIES = (5, 10, 20, 25, 5 * 60, 15 * 60, 3600, *[4 * 3600] * 24)
FAILURES_KEPT = 30 * DAY
_ID = "sending"
_RELEASED_AT_ONCE = 200
# A recovery releases held notices. This only keeps them on the list of what is due.
_HELD_FOR = DAY


class Outcome(StrEnum):
    SENT = "sent"
    DEFERRED = "deferred"
    FAILED = "failed"
    DROPPED = "dropped"


class Stoppage(Record, kw_only=True):
    """Exists from when no mail can be sent until all that was held has been released."""

    KIND = "stoppage"

    cause: str
    probe_at: float

    def due(self) -> Mapping[Work, float | None]:
        return {Work(Queue.MAIL, "smtp", self.id): self.probe_at}


async def take_due(change: Change, notice_id: str) -> Notice | None:
    """None unless the notice is to be tried now. While mail is stopped, it is held."""
    await change.fetch((Notice, notice_id), *OUTAGES)
    notice = change.fetched(Notice, notice_id)
    if notice is None or notice.send_at is None or notice.send_at > change.now:
        change.schedule(Work(Queue.MAIL, "notice", notice_id), notice.send_at if notice else None)
        return None
    if await stopped_since(change) is None:
        return notice
    _hold(change, notice)
    if await find_stoppage(change) is None:
        change.save(Stoppage(id=_ID, cause="unknown", probe_at=change.now))
    return None


async def close(change: Change, notice_id: str, outcome: Outcome) -> None:
    """It was sent or dropped. Its turn may have closed meanwhile, and taken it along."""
    if notice := await change.find(Notice, notice_id):
        change.delete(notice)
    change.count(f"mail:{outcome}")


async def fail(change: Change, notice_id: str, cause: str, *, for_good: bool) -> Outcome:
    notice = await change.find(Notice, notice_id)
    outcome = Outcome.FAILED if for_good else Outcome.DEFERRED
    if notice is not None:
        if for_good or notice.attempts >= len(RETRIES):
            outcome = Outcome.FAILED
            notice.send_at, notice.kept_until = None, change.now + FAILURES_KEPT
        else:
            notice.send_at = change.now + RETRIES[notice.attempts]
        notice.attempts, notice.failure, notice.held_at = notice.attempts + 1, cause, None
        change.save(notice)
    change.count(f"mail:{outcome}")
    return outcome


async def stop(
    change: Change, cause: str, since: float, pause: float, notice_id: str | None = None
) -> None:
    """No mail at all can be sent. Clocks stop, and the server is probed after `pause`."""
    await outages.report_failure(change, Cause.SENDING, since)
    await find_stoppage(change)
    change.save(Stoppage(id=_ID, cause=cause, probe_at=change.now + pause))
    if notice_id and (notice := await change.find(Notice, notice_id)):
        _hold(change, notice)


async def release(change: Change) -> None:
    """After a recovery, make some held notices due. The stoppage stays due until none is left."""
    if await stopped_since(change) is not None:
        return
    held = await change.club.store.page(keys.HELD_MAIL, _RELEASED_AT_ONCE)
    for notice in await change.find_all(Notice, [place.member for place in held]):
        if notice.held_at is not None:
            notice.send_at, notice.held_at = notice.created_at, None
            change.save(notice)
    if len(held) < _RELEASED_AT_ONCE:
        if stoppage := await find_stoppage(change):
            change.delete(stoppage)
        change.schedule(Work(Queue.MAIL, "smtp", _ID), None)


async def stopped_since(reading: Reading) -> float | None:
    await reading.fetch(*OUTAGES)
    return outages.ledger(reading).failing_since.get(Cause.SENDING)


async def find_stoppage(reading: Reading) -> Stoppage | None:
    return await reading.find(Stoppage, _ID)


async def longest_held(reading: Reading) -> str | None:
    """The id of the held notice that has gone longest without a try."""
    first = await reading.club.store.page(keys.HELD_MAIL, 1)
    return first[0].member if first else None


async def failed_notices(reading: Reading, size: int, after: Place | None = None) -> Page[Notice]:
    """Those that were given up, oldest first, each with its `failure`."""
    shown, end, more = await places(reading, keys.FAILED_MAIL, size, after)
    await reading.fetch(*((Notice, place.member) for place in shown))
    return Page([(place, reading.fetched(Notice, place.member)) for place in shown], end, more)


async def retry_failed(change: Change, notice_id: str) -> None:
    """Give a notice that was given up its four days again."""
    notice = await change.find(Notice, notice_id)
    if notice is None or notice.send_at is not None:
        raise Refusal(Code.NOT_FOUND, "no-failed-mail")
    notice.send_at, notice.attempts, notice.kept_until = change.now, 0, None
    change.save(notice)
    change.schedule(Work(Queue.MAIL, "failed-notice", notice_id), None)


async def forget_failed(change: Change, notice_id: str) -> None:
    notice = await change.find(Notice, notice_id)
    if notice is None or notice.kept_until is None:
        change.schedule(Work(Queue.MAIL, "failed-notice", notice_id), None)
    elif notice.kept_until <= change.now:
        change.delete(notice)


def _hold(change: Change, notice: Notice) -> None:
    notice.send_at, notice.held_at = change.now + _HELD_FOR, change.now
    change.save(notice)
