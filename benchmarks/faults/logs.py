"""What was seen from outside the club. The checker holds the store against it."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from engine.protocol import Seat
from tests.support.smtp import Mail


@dataclass(slots=True)
class SeatLog:
    address: str
    by_mail: bool
    moves: list[str] = field(default_factory=list)  # those acknowledged, in order
    heard: list[int] | None = None  # the numbers of the events that a subscription brought


@dataclass(slots=True)
class GameLog:
    id: str
    seats: dict[Seat, SeatLog]  # without the computer's
    is_left_open: bool = False  # a player walked away from a turn, on purpose


@dataclass(slots=True)
class Downtime:
    role: str
    start: float
    end: float = math.inf


@dataclass(slots=True)
class Logs:
    games: list[GameLog] = field(default_factory=list)
    mails: list[Mail] = field(default_factory=list)
    downtimes: list[Downtime] = field(default_factory=list)
    surprises: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def time_up(self, roles: Collection[str], start: float, end: float) -> float:
        """How much of that time all the roles were filled."""
        total, reached = 0.0, start
        for down in sorted(self.downtimes, key=lambda down: down.start):
            if down.role in roles and down.start < end and down.end > reached:
                total += max(0, down.start - reached)
                reached = down.end
        return total + max(0, end - reached)
