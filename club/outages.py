"""One ledger of the times when the club could not be played in. No clock runs through them."""

from dataclasses import dataclass
from enum import StrEnum

from club.change import Change, Reading, Wanted
from club.club import Club
from club.settings import DAY
from club.store.record import Record

_ID = "club"
# Far more running time than any turn can have.
_REMEMBERED = 365 * DAY


class Cause(StrEnum):
    SERVER = "server"
    SENDING = "sending"
    FETCHING = "fetching"


@dataclass(frozen=True, slots=True)
class Outage:
    start: float
    end: float
    cause: Cause


class Ledger(Record, kw_only=True):
    KIND = "outages"

    past: list[Outage] = []
    failing_since: dict[Cause, float] = {}
    total: float = 0  # of every outage ever, including those forgotten


class Pulse(Record, kw_only=True):
    """When a dispatcher was last alive."""

    KIND = "pulse"
    CHECKED = False

    at: float


OUTAGES: tuple[Wanted, ...] = ((Ledger, _ID), (Pulse, _ID))
LEDGER_TOPIC = Ledger.key(_ID)


def ledger(reading: Reading) -> Ledger:
    """`OUTAGES` must have been fetched, here and below."""
    return reading.fetched(Ledger, _ID) or Ledger(id=_ID)


def ongoing(reading: Reading) -> list[Outage]:
    """Outages that are long enough to count, and not yet in the ledger."""
    since = dict(ledger(reading).failing_since)
    if pulse := reading.fetched(Pulse, _ID):
        since[Cause.SERVER] = pulse.at
    return [Outage(at, reading.now, cause) for cause, at in since.items() if _counts(reading, at)]


async def beat(club: Club) -> None:
    """Show that the club is running, and enter any silence since the last beat."""
    await club.do(_beat)


async def report_failure(change: Change, cause: Cause, since: float | None = None) -> None:
    """No mail at all can be sent, or fetched. It stays so until `report_recovery`."""
    await change.fetch(*OUTAGES)
    book = ledger(change)
    if cause not in book.failing_since:
        book.failing_since[cause] = change.now if since is None else since
        change.save(book)


async def report_recovery(change: Change, cause: Cause) -> None:
    await change.fetch(*OUTAGES)
    book = ledger(change)
    if cause in book.failing_since:
        _enter(change, book, book.failing_since.pop(cause), cause)


async def enter_silence(change: Change) -> None:
    """Enter the time since the last beat, if it was an outage."""
    await change.fetch(*OUTAGES)
    pulse = change.fetched(Pulse, _ID)
    if pulse and _counts(change, pulse.at):
        _enter(change, ledger(change), pulse.at, Cause.SERVER)
        change.save(Pulse(id=_ID, at=change.now))


async def enter_stoppage(change: Change, since: float) -> None:
    """The club is restored from a backup: it has stood still since, and starts afresh."""
    await change.fetch(*OUTAGES)
    for cause in list(ledger(change).failing_since):
        await report_recovery(change, cause)
    _enter(change, ledger(change), since, Cause.SERVER)
    change.save(Pulse(id=_ID, at=change.now))


async def _beat(change: Change) -> None:
    await enter_silence(change)
    if not change.settings.polls_mailbox:
        # The host has given up a mailbox that was failing, so no poll would ever end this.
        await report_recovery(change, Cause.FETCHING)
    change.save(Pulse(id=_ID, at=change.now))


def _counts(reading: Reading, start: float) -> bool:
    # A running dispatcher beats each second, so no shorter silence means anything.
    return reading.now - start >= max(reading.settings.min_outage_seconds, 2)


def _enter(change: Change, book: Ledger, start: float, cause: Cause) -> None:
    if _counts(change, start):
        book.past.append(Outage(start, change.now, cause))
        book.total += change.now - start
        while _running_since_first(book.past) > _REMEMBERED:
            del book.past[0]
    change.save(book)


def _running_since_first(past: list[Outage]) -> float:
    return past[-1].end - past[0].end - sum(outage.end - outage.start for outage in past[1:])
