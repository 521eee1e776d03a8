"""A yearly allowance of time during which a player's clocks stand still."""

from datetime import UTC, datetime

from club.change import Change, Reading
from club.players.player import Player, Vacation, member
from club.quotas import Quota, spend
from club.refusal import Code, Refusal
from club.settings import DAY

_VACATIONS = Quota("vacations", 10, DAY)


def vacation_left(reading: Reading, player: Player) -> float:
    """Seconds left this calendar year. A vacation is charged to the year in which it starts."""
    return _left_in(reading, player, _year(reading.now))


async def start_vacation(
    change: Change, player_id: str, seconds: float | None = None, arrived_at: float | None = None
) -> Player:
    """For so long or for all that is left. On vacation already, it sets a new end.

    It starts now or, by mail, when that arrived: a deadline may have come in between.
    """
    player = await member(change, player_id)
    await spend(change, _VACATIONS, player.id)
    _cut_short(player, change.now)
    asked_at = change.now if arrived_at is None else min(arrived_at, change.now)
    start = max([asked_at, *(each.end for each in player.vacations[-1:])])
    left = _left_in(change, player, _year(start))
    if left < 1:
        raise Refusal(Code.CONFLICT, "no-vacation-left")
    seconds = left if seconds is None else seconds
    if not 0 < seconds <= left:
        days, hours = divmod(int(left) // 3600, 24)
        raise Refusal(Code.INVALID_INPUT, "vacation-length", "seconds", days=days, hours=hours)
    recent = [each for each in player.vacations if each.end > change.now - 730 * DAY]
    player.vacations = [*recent, Vacation(start, start + seconds)]
    player.vacation_ends_at = start + seconds
    player.games_stale_at = change.now
    change.save(player)
    return player


async def end_vacation(change: Change, player_id: str) -> Player:
    """Come back early. The unused time returns to the allowance."""
    player = await member(change, player_id)
    if _cut_short(player, change.now):
        player.vacation_ends_at = None
        player.games_stale_at = change.now
        change.save(player)
    return player


def _left_in(reading: Reading, player: Player, year: int) -> float:
    taken = sum(each.end - each.start for each in player.vacations if _year(each.start) == year)
    return max(0, reading.settings.vacation_days * DAY - taken)


def _cut_short(player: Player, now: float) -> bool:
    if player.away_until(now) is None:
        return False
    player.vacations[-1] = Vacation(player.vacations[-1].start, now)
    return True


def _year(instant: float) -> int:
    return datetime.fromtimestamp(instant, UTC).year
