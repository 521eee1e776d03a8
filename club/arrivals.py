"""How far incoming mail has been read. No deadline is judged while a move may still be in it."""

from club.change import Change, Reading
from club.store import keys
from club.store.record import Record

_ID = "inbox"


class Poll(Record, kw_only=True):
    KIND = "poll"
    CHECKED = False

    started_at: float


async def report_poll(change: Change, started_at: float) -> None:
    """Everything that was in the mailbox when this poll started has been stored."""
    change.save(Poll(id=_ID, started_at=started_at))


async def last_poll(reading: Reading) -> float | None:
    poll = await reading.find(Poll, _ID)
    return poll.started_at if poll else None


async def all_read(reading: Reading, arrived_by: float) -> bool:
    # In this order: a poll stores its mail before it reports.
    if reading.settings.polls_mailbox:
        polled_at = await last_poll(reading)
        if polled_at is None or polled_at < arrived_by:
            return False
    oldest = await reading.club.store.page(keys.UNREAD_MAIL, 1)
    return not oldest or oldest[0].score > arrived_by
