"""How a game moves on: turns open, are answered and close, until it ends."""

from typing import Any

import msgspec

from club.games.events import Cancelled, Finished, Started
from club.games.game import Cancellation, Status, Turn
from club.games.sitting import Sitting
from club.notices import Notice, NoticeKind
from club.store.record import new_id
from engine.chance import CommittedChance, chain_link, chain_start
from engine.protocol import SEATS, Outcome, Played, Seat, Step, other

ENTROPY_WAIT = 30


def begin(sitting: Sitting, *, await_entropy: bool = False) -> None:
    """`await_entropy` holds the deal for a player who has not yet seen the commitment."""
    game = sitting.game
    if await_entropy and game.takes_entropy:
        game.deal_at = sitting.now + ENTROPY_WAIT
    game.status, game.started_at = Status.ACTIVE, sitting.now
    game.invitation = game.expires_at = None
    sitting.record(Started())
    advance(sitting)


def advance(sitting: Sitting, planned_at: float | None = None) -> None:
    """Ask whoever is awaited, and play whatever they have planned, as far as that goes."""
    game, rules = sitting.game, sitting.rules
    while (outcome := rules.outcome(sitting.state)) is None:
        for seat in rules.awaited(sitting.state):
            if game.open_turn(seat) is None:
                open_turn(sitting, seat)
        for turn in game.open_turns:
            if (move := _planned_move(sitting, turn.seat)) is not None:
                answer(sitting, turn, move, max(turn.opened_at, planned_at or sitting.now))
                break
        else:
            return
    finish(sitting, outcome)


def open_turn(sitting: Sitting, seat: Seat) -> Turn:
    game, view = sitting.game, sitting.rules.view(sitting.state, seat)
    is_timed = game.terms.clock and game.status is Status.ACTIVE and not game.is_computer(seat)
    game.turn_count += 1
    turn = Turn(
        number=game.turn_count,
        nonce=new_id(10),
        seat=seat,
        kind=sitting.rules.turn_kind(view),
        stage=sitting.rules.stage(view),
        opened_at=sitting.now,
        is_open=True,
        allowance=game.side(seat).seconds if is_timed else None,
    )
    game.turns.append(turn)
    return turn


def answer(sitting: Sitting, turn: Turn, move: Any, at: float) -> None:
    game, side = sitting.game, sitting.game.side(turn.seat)
    if game.terms.clock and turn.allowance is not None:
        left = sitting.times.left(turn, at)
        side.seconds = left if sitting.rules.keeps_turn(move) else game.terms.clock.after_move(left)
    if game.status is Status.ACTIVE:
        side.moves += 1
        sitting.change.count("moves")
    for each in game.sides:
        each.plan = [line[1:] for line in each.plan if line[0] == move.notation and line[1:]]
    _close(sitting, turn)
    turn.answer, turn.answered_at = msgspec.to_builtins(move), at
    turn.step, turn.sealed = game.steps + 1, True
    _take(sitting, sitting.rules.apply(sitting.state, turn.seat, move))


def resolve_chance(sitting: Sitting) -> None:
    chance = CommittedChance(sitting.game.secret, sitting.game.entropy)
    _take(sitting, sitting.rules.resolve_chance(sitting.state, chance))
    advance(sitting)


def finish(sitting: Sitting, outcome: Outcome) -> None:
    if sitting.rules.outcome(sitting.state) is None:
        sitting.state = sitting.rules.end(sitting.state, outcome)
        sitting.game.steps += 1
    sitting.game.outcome = outcome
    _end(sitting, Status.FINISHED)
    sitting.record(Finished(outcome))
    for seat in SEATS:
        sitting.notify(seat, NoticeKind.RESULT)


def cancel(sitting: Sitting, reason: Cancellation, by: Seat | None = None) -> None:
    sitting.game.cancellation = reason
    _end(sitting, Status.CANCELLED)
    sitting.record(Cancelled(reason))
    for seat in SEATS if by is None else (other(by),):
        sitting.notify(seat, NoticeKind.CANCELLED)


def _take(sitting: Sitting, step: Step[Any]) -> None:
    game = sitting.game
    chain = game.chain or chain_start(game.commitment, game.start_position, game.entropy)
    sitting.state = step.state
    game.steps += 1
    for event in step.events:
        sitting.record(event)
        if isinstance(event, Played):
            chain = chain_link(chain, event.seat, event.move.notation)
            next(t for t in game.turns if t.sealed and t.seat == event.seat).sealed = False
    game.chain = chain


def _planned_move(sitting: Sitting, seat: Seat) -> Any:
    side, rules = sitting.game.side(seat), sitting.rules
    if not side.plan and not side.standing_orders:
        return None
    view = rules.view(sitting.state, seat)
    if side.plan:
        return rules.parse_move(view, side.plan[0][0])
    orders = sitting.game.standing_orders(seat, view)
    moves = (rules.standing_orders[name].choose(view) for name in orders)
    return next((move for move in moves if move is not None), None)


def _close(sitting: Sitting, turn: Turn) -> None:
    for id in turn.notices:
        if notice := sitting.change.fetched(Notice, id):
            sitting.change.delete(notice)
    turn.is_open = turn.claim_offered = False
    turn.allowance = turn.announced_for = None
    turn.urgency, turn.notices, turn.reminded = 0, [], []


def _end(sitting: Sitting, status: Status) -> None:
    game = sitting.game
    game.status, game.ended_at = status, sitting.now
    game.draw_offer = game.expires_at = None
    for turn in game.open_turns:
        _close(sitting, turn)
    for side in game.sides:
        side.plan, side.standing_orders = [], {}
