"""The route by which replies arrive: a listener, or a mailbox that is polled."""

from club.club import Club
from worker.mail import listener, polling


async def run(club: Club) -> None:
    """Store arriving mail until cancelled."""
    await (polling.run(club) if club.settings.polls_mailbox else listener.run(club))
