"""Polling an ordinary mailbox. It may be the host's own, so only Goniec's mail is touched."""

import asyncio
import logging
from asyncio import to_thread

from imap_tools.errors import ImapToolsError

from club import arrivals, outages
from club.change import Change
from club.club import Club
from club.outages import Cause
from club.players.addresses import player_at
from club.post import cursors
from club.post.commands.table import WITHOUT_A_GAME
from club.post.cursors import Cursor
from club.post.inbox import MAX_BYTES
from club.post.tickets import is_our_address
from club.store.errors import Unavailable
from worker.mail import imap, origin
from worker.mail.reading.message import Letter, Malformed
from worker.mail.reading.reports import delivery_report
from worker.mail.reading.request import read_request

POLL_SECONDS = 30
# Enough to tell whose a message is, without downloading the host's own attachments.
_GLANCE = 128 * 1024

log = logging.getLogger(__name__)


async def run(club: Club) -> None:
    poller = Poller(club)
    try:
        while True:
            try:
                await poller.poll()
            except Unavailable:
                log.warning("the mailbox will be polled when Redis is back")
            await asyncio.sleep(POLL_SECONDS)
    finally:
        poller.close()


class Poller:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._mailbox = imap.Mailbox(club.settings.inbound_url or "")
        self._is_failing = False

    def close(self) -> None:
        self._mailbox.close()

    async def poll(self) -> bool:
        """Whether all that had arrived has been stored. Raises `Unavailable`."""
        started_at = self._club.now()
        since = await self._club.do(cursors.set_up_time, self._mailbox.account)
        # A connection that has rested may have been dropped, which is no failure yet.
        for is_fresh in (False, True) if self._mailbox.is_open else (True,):
            try:
                await self._look(since, is_fresh)
                break
            except Unavailable:
                raise
            except Exception as error:  # a server's odd answer can raise anything in the library
                self.close()
                if is_fresh:
                    await self._fail(error, started_at)
                    return False
        await self._club.do(_report_success, started_at)
        if self._is_failing:
            log.info("the mailbox can be read again")
        self._is_failing = False
        return True

    async def _fail(self, error: Exception, since: float) -> None:
        if not self._is_failing:
            cause = f"{type(error).__name__}: {error}"[:300]
            log.error(
                "the mailbox cannot be read: check GONIEC_INBOUND_URL", extra={"cause": cause}
            )
        self._is_failing = True
        await self._club.do(outages.report_failure, Cause.FETCHING, since)

    async def _look(self, since: float, is_fresh: bool) -> None:
        if is_fresh:
            await to_thread(self._mailbox.open)
        for folder in await to_thread(self._mailbox.folders):
            validity = await to_thread(self._mailbox.select, folder)
            account = self._mailbox.account
            cursor = await self._club.do(cursors.open_cursor, account, folder, validity)
            for uid in await to_thread(self._mailbox.uids, cursor.uid, since):
                await self._take(cursor, uid, since)
            await self._archive(cursor)

    async def _take(self, cursor: Cursor, uid: int, since: float) -> None:
        found = await to_thread(self._mailbox.fetch, uid, _GLANCE)
        # The server's clock counts whole seconds.
        if found and (found.arrived_at < int(since) or not await self._is_ours(found.raw)):
            found = None
        if found and len(found.raw) >= _GLANCE:
            found = await to_thread(self._mailbox.fetch, uid, MAX_BYTES + 1)
        if found:
            await self._club.do(cursors.advance, cursor.id, uid, found.raw, found.arrived_at)
        else:
            await self._club.do(cursors.advance, cursor.id, uid)

    async def _is_ours(self, raw: bytes) -> bool:
        try:
            try:
                letter = Letter(raw)
            except Malformed:
                letter = Letter(raw, headers_only=True)
            return await _is_meant_for_goniec(self._club, letter)
        except Unavailable:
            raise
        except Exception as error:
            log.error("a message is left unread", extra={"cause": type(error).__name__})
            return False

    async def _archive(self, cursor: Cursor) -> None:
        uids = (await self._club.read().get(Cursor, cursor.id)).unarchived
        if not uids:
            return
        try:
            await to_thread(self._mailbox.archive, uids)
        except ImapToolsError as error:  # a full mailbox, say: no reason to stop the clocks
            log.warning("stored mail stays in its folder", extra={"cause": type(error).__name__})
        await self._club.do(cursors.note_archived, cursor.id, uids)


async def _is_meant_for_goniec(club: Club, letter: Letter) -> bool:
    settings, reading = club.settings, club.read()
    if letter.author and is_our_address(settings, letter.author):
        return False  # our own mail, which some providers file in the inbox too
    report = delivery_report(letter)
    if await origin.bounced_ticket(reading, letter, None, report.message_id if report else None):
        return True
    if not any(is_our_address(settings, address) for address in origin.recipients(letter)):
        return False
    if origin.tokens(settings, letter):
        return True
    if letter.author is None or await player_at(reading, letter.author) is None:
        return False
    texts = (letter.text, letter.header("Subject"))
    calls = (call for text in texts for call in read_request(text, None).calls)
    return any(call.command in WITHOUT_A_GAME for call in calls)


async def _report_success(change: Change, started_at: float) -> None:
    await outages.report_recovery(change, Cause.FETCHING)
    await arrivals.report_poll(change, started_at)
