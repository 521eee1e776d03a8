"""Time controls, and the arithmetic of a clock that pauses."""

from collections.abc import Iterable
from dataclasses import dataclass

from club.refusal import Code, Refusal
from club.settings import DAY

MAX_SECONDS = 60 * DAY


@dataclass(frozen=True, slots=True)
class Clock:
    """So many seconds a move or, with a cap, a bank that starts at so many."""

    seconds: int
    increment: int = 0
    cap: int | None = None

    @property
    def is_bank(self) -> bool:
        return self.cap is not None

    def after_move(self, left: float) -> float:
        """What a player has for their next turn, given what was left of this one."""
        if self.cap is None:
            return self.seconds
        # Time given by the opponent may have lifted the bank over its cap.
        return max(left, min(self.cap, left + self.increment))

    def check(self, shortest: int) -> None:
        for seconds in (self.seconds, self.cap or self.seconds):
            if not shortest <= seconds <= MAX_SECONDS:
                raise Refusal(Code.INVALID_INPUT, "bad-clock", "clock", shortest=shortest)
        if self.cap is not None and not (0 <= self.increment <= self.cap >= self.seconds):
            raise Refusal(Code.INVALID_INPUT, "bad-bank", "clock")


USUAL_CLOCK = Clock(3 * DAY)


class Stopwatch:
    """Counts time from a start, except during pauses, however they overlap."""

    def __init__(self, start: float, pauses: Iterable[tuple[float, float]]) -> None:
        self._start = start
        self._pauses: list[tuple[float, float]] = []
        reached = start
        for begins, ends in sorted(pause for pause in pauses if pause[1] > start):
            if ends > reached:
                self._pauses.append((max(begins, reached), ends))
                reached = ends

    def used_by(self, instant: float) -> float:
        paused = sum(
            min(ends, instant) - begins for begins, ends in self._pauses if begins < instant
        )
        return max(0, instant - self._start - paused)

    def reaches(self, seconds: float) -> float:
        """The instant at which so much time will have been used."""
        instant = self._start + seconds
        for begins, ends in self._pauses:
            if begins >= instant:
                break
            instant += ends - begins
        return round(instant, 3)

    def is_paused(self, instant: float) -> bool:
        return any(begins <= instant <= ends for begins, ends in self._pauses)
