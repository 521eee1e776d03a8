"""One game's clocks, worked out from when its turns opened and every pause since."""

from club import outages
from club.change import Reading
from club.games.clocks import Stopwatch
from club.games.events import Happening, OutageCredited
from club.games.game import Game, Turn
from club.players.player import Player
from club.settings import DAY


class Timekeeper:
    """The game's players and `OUTAGES` must have been fetched."""

    def __init__(self, reading: Reading, game: Game) -> None:
        self._reading = reading
        self._game = game
        self.ledger = outages.ledger(reading)
        self.ongoing = outages.ongoing(reading)

    def stopwatch(self, turn: Turn) -> Stopwatch:
        pauses = [(outage.start, outage.end) for outage in (*self.ledger.past, *self.ongoing)]
        if self._game.terms.vacations and (player := self._player(turn)):
            pauses += ((vacation.start, vacation.end) for vacation in player.vacations)
        return Stopwatch(turn.opened_at, pauses)

    def deadline(self, turn: Turn) -> float | None:
        return None if turn.allowance is None else self.stopwatch(turn).reaches(turn.allowance)

    def left(self, turn: Turn, at: float) -> float:
        return max(0, round((turn.allowance or 0) - self.stopwatch(turn).used_by(at), 3))

    def is_late(self, turn: Turn, at: float) -> bool:
        deadline = self.deadline(turn)
        if deadline is None or at < deadline:
            return False
        # Mail that has only just failed may yet prove to be an outage, and move the deadline.
        counted = {outage.cause for outage in self.ongoing}
        failures = self.ledger.failing_since.items()
        return all(since >= deadline or cause in counted for cause, since in failures)

    def reminders(self, turn: Turn) -> dict[int, float]:
        """When each reminder not yet given is due, by its seconds before the deadline."""
        player = self._player(turn)
        if turn.allowance is None or player is None:
            return {}
        chosen = player.reminders
        if chosen is None:
            clock = self._game.terms.clock
            chosen = (min(DAY, clock.seconds // 3),) if clock else ()
        stopwatch = self.stopwatch(turn)
        return {
            before: stopwatch.reaches(turn.allowance - before)
            for before in chosen
            if 0 < before < turn.allowance and before not in turn.reminded
        }

    def untold_outages(self) -> list[Happening]:
        """The outages that have stopped a clock since the history last grew.

        Viewers see them at its end, just as they will be stored ahead of the next event. So an
        outage shows in every game at once, and rewrites none.
        """
        game = self._game
        running = [turn for turn in game.open_turns if turn.allowance is not None]
        untold: list[Happening] = []
        told_until = game.outages_told_until
        for outage in self.ledger.past if running else ():
            seconds = outage.end - max(outage.start, told_until, running[0].opened_at)
            if seconds >= 1 and any(self._had_time(turn, outage.start) for turn in running):
                number = game.event_count + len(untold) + 1
                event = OutageCredited(outage.cause, round(seconds))
                untold.append(Happening(number, outage.end, game.steps, event))
                told_until = outage.end
        return untold

    def _had_time(self, turn: Turn, at: float) -> bool:
        # Deleting an account erases its vacations, which must not take back an event once shown.
        player = self._player(turn)
        return (self.deadline(turn) or 0) > at or bool(player and player.deleted)

    def _player(self, turn: Turn) -> Player | None:
        return self._game.person(self._reading, turn.seat)
