"""The mail workers' due work, by kind."""

from collections.abc import Mapping

from club.club import Club
from club.duties import Duty
from club.post.threads import review_thread


async def _review_thread(club: Club, thread_id: str) -> None:
    await club.do(review_thread, thread_id)


DUTIES: Mapping[str, Duty] = {
    "thread": _review_thread,
}
