"""One game's clocks, worked out from when its turns opened and every pause since."""

from club import outages
from club.change import Reading
from club.games.clocks import Stopwatch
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

    def _player(self, turn: Turn) -> Player | None:
        player_id = self._game.side(turn.seat).player_id
        if player_id is None or self._game.is_computer(turn.seat):
            return None
        return self._reading.fetched(Player, player_id)
