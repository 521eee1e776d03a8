"""Keeping an eye on a token that holds a connection open. That is not being at one's screen."""

import asyncio
from contextlib import suppress

from club.club import Club
from club.players.player import Player
from club.players.tokens import Bearer, Token

# The club's clock can jump against the event loop's, as when the machine sleeps.
_LONGEST_WAIT = 3600


async def is_still_good(club: Club, bearer: Bearer) -> bool:
    """False once the token is revoked or expired, or its player is suspended or gone."""

    async def look() -> bool:
        reading, token_id, player_id = club.read(), bearer.token.id, bearer.player.id
        await reading.fetch((Token, token_id), (Player, player_id))
        token, player = reading.fetched(Token, token_id), reading.fetched(Player, player_id)
        if token is None or token.has_expired(reading.now) or player is None:
            return False
        return not (player.suspended or player.deleted)

    return await club.live.patiently(look)


async def until_lapsed(club: Club, bearer: Bearer) -> None:
    token = bearer.token
    async with club.live.listen(Token.key(token.id), Player.key(token.player_id)) as listener:
        while await is_still_good(club, bearer):
            left = token.expires_at and min(token.expires_at - club.now(), _LONGEST_WAIT)
            with suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await listener.wait()
