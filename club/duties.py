"""The club's own due work, by kind."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TypeAlias

from club.club import Club
from club.games.attendance import attend_game, move_for_computer
from club.players.attendance import attend_player

Duty: TypeAlias = Callable[[Club, str], Awaitable[None]]

DUTIES: Mapping[str, Duty] = {
    "game": attend_game,
    "computer": move_for_computer,
    "player": attend_player,
}
