"""How often a token or a client may ask, and how much it may hold open."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from club.club import Club
from club.quotas import Quota, spend
from club.store.rates import Rate, Rates
from server.api.callers import Caller
from server.api.errors import ErrorCode, rate_limited, rejection

# Points a minute. A request takes one, and one more for each `COST_PER_POINT` of its cost.
TOKEN = Rate("token", 6000)
CLIENT = Rate("client", 18_000)
ANONYMOUS = Rate("anonymous", 1200)
COST_PER_POINT = 1000

SIGN_INS = Quota("sign-ins", 60, 3600)

SUBSCRIPTIONS_PER_SOCKET = 100
HELD_PER_CALLER = 500  # sockets and subscriptions, on one process


class RateLimits:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._rates = Rates(club.store, club.now, club.sign)
        self._held: Counter[str] = Counter()

    async def charge(self, caller: Caller, points: int) -> None:
        if not points or not self._club.settings.rate_limits:
            return
        for rate, who in _purses(caller):
            if wait := await self._rates.spend(rate, who, points):
                raise rate_limited(caller.language, wait)

    def charge_afterwards(self, caller: Caller, points: int) -> None:
        if points > 0 and self._club.settings.rate_limits:
            for rate, who in _purses(caller):
                self._rates.owe(rate, who, points)

    @contextmanager
    def holding(self, caller: Caller) -> Iterator[None]:
        """Count a socket or a subscription for as long as it is open."""
        who = caller.bearer.player.id if caller.bearer else caller.client
        self.check_count(self._held[who], HELD_PER_CALLER, "sockets and subscriptions")
        self._held[who] += 1
        try:
            yield
        finally:
            self._held[who] -= 1
            if not self._held[who]:
                del self._held[who]

    def check_count(self, held: int, limit: int, what: str) -> None:
        if held >= limit and self._club.settings.rate_limits:
            message = f"At most {limit} {what} can be open at once."
            raise rejection(ErrorCode.RATE_LIMITED, message, 429)


async def limit_sign_in(club: Club, client: str) -> None:
    """Count a request for a code, or a try of one, whatever the address. Raises `Refusal`."""
    await club.do(spend, SIGN_INS, club.sign("client", client)[:12].hex())


def _purses(caller: Caller) -> tuple[tuple[Rate, str], ...]:
    if caller.bearer:
        return (TOKEN, caller.bearer.token.id), (CLIENT, caller.client)
    return ((ANONYMOUS, caller.client),)
