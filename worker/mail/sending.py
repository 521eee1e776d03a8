"""The job that sends one notice, and the probe that ends an outage."""

import asyncio
import logging

from club import outages
from club.change import Change
from club.club import Club
from club.notices import Notice
from club.post import delivery
from club.post.delivery import Outcome
from club.post.errands import errand_for
from club.post.tickets import TOKEN_LENGTH, address_with
from club.store.errors import Unavailable
from worker.mail.composing import Outgoing, compose, remember
from worker.mail.transport import Fault, NotSent, transport_for

PROBE_SECONDS = 2
# Providers lock an account that is tried too often with a wrong password or a used-up quota.
_SLOWEST_PROBE = 60

log = logging.getLogger(__name__)


async def send_notice(club: Club, notice_id: str) -> None:
    if outgoing := await club.do(_prepare_if_due, notice_id):
        await _send(club, outgoing)


async def probe(club: Club, _: str) -> None:
    """Mail has recovered once the server has taken, or judged, one of the held messages."""
    if await delivery.stopped_since(club.read()) is not None:
        if not await _gets_through(club):
            return
        await club.do(outages.report_recovery, outages.Cause.SENDING)
        log.info("mail can be sent again")
    await club.do(delivery.release)


async def _gets_through(club: Club) -> bool:
    started, settings = club.now(), club.settings
    try:
        sender = address_with(settings, "a" * TOKEN_LENGTH)
        await asyncio.to_thread(transport_for(settings).check, sender)
    except NotSent as error:
        await _stop(club, error, started)
        return False
    while notice_id := await delivery.longest_held(club.read()):
        try:
            outgoing = await club.do(_prepare_held, notice_id)
        except Unavailable:
            raise
        except Exception:
            # One bad notice must not keep all mail stopped. Its own job will show the fault.
            return True
        if outgoing:
            return await _send(club, outgoing)
    return True


async def _prepare_if_due(change: Change, notice_id: str) -> Outgoing | None:
    notice = await delivery.take_due(change, notice_id)
    return await _prepare(change, notice) if notice else None


async def _prepare_held(change: Change, notice_id: str) -> Outgoing | None:
    return await _prepare(change, await change.get(Notice, notice_id))


async def _prepare(change: Change, notice: Notice) -> Outgoing | None:
    """The commit fails if the game has changed, so nothing stale is sent."""
    if errand := await errand_for(change, notice):
        return await compose(change, errand)
    await delivery.close(change, notice.id, Outcome.DROPPED)
    return None


async def _send(club: Club, outgoing: Outgoing) -> bool:
    """False if no mail at all can be sent."""
    started, transport = club.now(), transport_for(club.settings)
    about = {"notice": outgoing.notice_id, "notice_kind": outgoing.kind}
    try:
        recipient = outgoing.ticket.address
        await asyncio.to_thread(transport.send, outgoing.sender, recipient, outgoing.message)
    except NotSent as error:
        if error.fault.stops_all_mail:
            await _stop(club, error, started, outgoing.notice_id)
            return False
        for_good = error.fault is Fault.PERMANENT
        outcome = await club.do(delivery.fail, outgoing.notice_id, str(error), for_good=for_good)
        log.warning("a mail was not taken", extra={**about, "outcome": outcome, "cause": error})
    else:
        await club.do(_close, outgoing)
        log.debug("mail sent", extra=about)
    return True


async def _close(change: Change, sent: Outgoing) -> None:
    await remember(change, sent)
    await delivery.close(change, sent.notice_id, Outcome.SENT)


async def _stop(club: Club, error: NotSent, started: float, notice_id: str | None = None) -> None:
    reading = club.read()
    since, cause = await delivery.stopped_since(reading), f"{error.fault.name.lower()}: {error}"
    if since is None:
        log.error("no mail can be sent; try `goniec mail test`", extra={"cause": cause})
    pause: float = PROBE_SECONDS
    if error.fault in (Fault.LOGIN, Fault.SENDER):
        pause = min(max(pause, (started - (since or started)) / 4), _SLOWEST_PROBE)
    await club.do(delivery.stop, cause, started, pause, notice_id)
