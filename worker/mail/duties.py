"""The mail workers' due work, by kind."""

from collections.abc import Mapping

from club.club import Club
from club.duties import Duty
from club.post.delivery import forget_failed
from club.post.erasing import erase_mail
from club.post.threads import review_thread
from worker.mail.sending import probe, send_notice


async def _review_thread(club: Club, thread_id: str) -> None:
    await club.do(review_thread, thread_id)


async def _forget_failed(club: Club, notice_id: str) -> None:
    await club.do(forget_failed, notice_id)


DUTIES: Mapping[str, Duty] = {
    "notice": send_notice,
    "smtp": probe,
    "failed-notice": _forget_failed,
    "thread": _review_thread,
    "erasure": erase_mail,
}
