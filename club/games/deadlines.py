"""What happens as a turn's time runs out."""

from club.arrivals import all_read
from club.change import Change
from club.games import flow
from club.games.clocks import MAX_SECONDS
from club.games.events import TimeGiven
from club.games.game import Cancellation, Turn
from club.games.sitting import Sitting
from club.games.views import GameView
from club.notices import NoticeKind
from club.quotas import Quota, spend
from club.refusal import Code, Refusal
from club.settings import DAY
from engine.protocol import Outcome, Reason, other

_GIFTS = Quota("time-given", 20, DAY)


async def watch_clocks(sitting: Sitting) -> None:
    """Remind those who are close, and judge those who are late."""
    late = _late_turns(sitting)
    for turn in sitting.game.open_turns:
        due = [before for before, at in sitting.times.reminders(turn).items() if at <= sitting.now]
        turn.reminded += due
        if due and turn not in late:
            sitting.notify(turn.seat, NoticeKind.REMINDER, turn)
    if not late or not await _has_read_mail(sitting, late):
        return
    if sitting.game.terms.strict:
        _time_out(sitting, late)
        return
    for turn in late:
        if not turn.claim_offered:
            turn.claim_offered = True
            sitting.notify(other(turn.seat), NoticeKind.CLAIM, turn)


async def claim_timeout(change: Change, player_id: str, game_id: str) -> GameView:
    """End a lenient game whose opponent is late."""
    sitting, seat = await Sitting.sit(change, player_id, game_id)
    if sitting.game.outcome == Outcome(seat, Reason.TIMEOUT):
        return sitting.view(player_id)
    sitting.require_active()
    late = _late_turns(sitting)
    if not any(turn.seat == other(seat) for turn in late):
        raise Refusal(Code.CONFLICT, "not-late", "gameId")
    if not await _has_read_mail(sitting, late):
        raise Refusal(Code.UNAVAILABLE, "mail-unread", "gameId")
    _time_out(sitting, late)
    return await sitting.save_for(player_id)


async def give_time(change: Change, player_id: str, game_id: str, seconds: int) -> GameView:
    """Add to the opponent's open turn, or else to their next. A late opponent gets it in full."""
    sitting, seat = await Sitting.sit(change, player_id, game_id)
    sitting.require_active()
    game = sitting.game
    if game.terms.clock is None or game.is_computer(other(seat)):
        raise Refusal(Code.CONFLICT, "no-clock", "gameId")
    side, turn = game.side(other(seat)), game.open_turn(other(seat))
    left = sitting.times.left(turn, sitting.now) if turn else side.seconds
    room = int(2 * MAX_SECONDS - left)
    if not 0 < seconds <= room:
        raise Refusal(Code.INVALID_INPUT, "out-of-range", "seconds", low=1, high=max(1, room))
    await spend(change, _GIFTS, f"{game.id}:{seat}")
    if turn:
        turn.allowance = round(
            sitting.times.stopwatch(turn).used_by(sitting.now) + left + seconds, 3
        )
        turn.claim_offered = False
    else:
        side.seconds += seconds
    sitting.record(TimeGiven(seat, seconds))
    return await sitting.save_for(player_id)


def _late_turns(sitting: Sitting) -> list[Turn]:
    return [turn for turn in sitting.game.open_turns if sitting.times.is_late(turn, sitting.now)]


async def _has_read_mail(sitting: Sitting, late: list[Turn]) -> bool:
    return await all_read(sitting.change, max(sitting.times.deadline(turn) or 0 for turn in late))


def _time_out(sitting: Sitting, late: list[Turn]) -> None:
    if any(sitting.game.side(turn.seat).moves == 0 for turn in late):
        flow.cancel(sitting, Cancellation.NO_FIRST_MOVE)
    else:
        winner = other(late[0].seat) if len(late) == 1 else None
        flow.finish(sitting, Outcome(winner, Reason.TIMEOUT))
