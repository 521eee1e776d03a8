"""The true state of a game, secrets included."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from engine.protocol import SEATS, Outcome, Seat
from engine.zantar.cards import Cards, Slot, Table, without
from engine.zantar.clash import forecast
from engine.zantar.orders import Order
from engine.zantar.ruleset import RuleSet


class Phase(StrEnum):
    SETUP = "setup"
    MOVES = "moves"
    GAMBLE = "gamble"
    COMBAT = "combat"
    DEPLOY = "deploy"
    FINISHED = "finished"


class Ending(StrEnum):
    GENERALS_LOST = "generals-lost"
    ARMY_LOST = "army-lost"
    BOTH_LOST = "both-lost"
    ROUND_LIMIT = "round-limit"


@dataclass(frozen=True, slots=True)
class Army:
    table: Table = ()
    hand: Cards = ()  # sorted, so that it does not tell in what order the cards came
    deck: Cards = ()  # the top card first
    graveyard: Cards = ()
    spent: Cards = ()
    moves_left: int = 0
    swaps_made: int = 0  # this round
    emptied: int = 0  # slots lost this round
    marked: tuple[Slot, ...] = ()  # changed by the latest move, combat or reveal
    sealed: Order | None = None  # not yet carried out


@dataclass(frozen=True, slots=True)
class State:
    phase: Phase = Phase.SETUP
    round: int = 0
    leader: Seat = 1
    to_move: Seat = 1
    passed: bool = False  # whether the latest move of this round was a pass
    quiet: int = 0  # how many rounds in a row have ended with no card buried
    armies: tuple[Army, Army] = (Army(), Army())
    outcome: Outcome | None = None

    def army(self, seat: Seat) -> Army:
        return self.armies[seat - 1]

    def with_army(self, seat: Seat, **changes: Any) -> "State":
        first, second = self.armies
        army = replace(self.army(seat), **changes)
        return replace(self, armies=(army, second) if seat == 1 else (first, army))

    def with_armies(self, **changes: Any) -> "State":
        first, second = self.armies
        return replace(self, armies=(replace(first, **changes), replace(second, **changes)))


def may_hold(ruleset: RuleSet, quiet: int) -> bool:
    return ruleset.quiet_rounds is None or quiet < ruleset.quiet_rounds


def gambles(ruleset: RuleSet, first: Table, second: Table, seat: Seat) -> tuple[Slot, ...]:
    return tuple(
        lane
        for lane, *stacks in zip(ruleset.lane_slots, first, second, strict=False)
        if forecast(ruleset, lane, *stacks).gambler == seat
    )


def asked(ruleset: RuleSet, state: State, seat: Seat) -> bool:
    """Whether this phase takes a sealed order from the seat. Only public facts decide it."""
    if state.phase is Phase.DEPLOY:
        return bool(state.army(seat).hand) and () in state.army(seat).table
    if state.phase in (Phase.GAMBLE, Phase.COMBAT) and may_hold(ruleset, state.quiet):
        return bool(gambles(ruleset, state.armies[0].table, state.armies[1].table, seat))
    return False


def awaited(ruleset: RuleSet, state: State) -> tuple[Seat, ...]:
    if state.phase is Phase.MOVES:
        return (state.to_move,)
    return tuple(
        seat for seat in SEATS if not state.army(seat).sealed and asked(ruleset, state, seat)
    )


def laid(ruleset: RuleSet, table: Table, hand: Cards, order: Order) -> tuple[Table, Cards]:
    """The table and hand once the order's cards have gone from the one to the other."""
    stacks = list(table)
    for slot, card in order.placements:
        stacks[ruleset.index[slot]] += (card,)
    return tuple(stacks), without(hand, (card for _, card in order.placements))


def exchanged(ruleset: RuleSet, table: Table, slots: tuple[Slot, ...]) -> Table:
    stacks = list(table)
    first, second = (ruleset.index[slot] for slot in slots)
    stacks[first], stacks[second] = stacks[second], stacks[first]
    return tuple(stacks)


def closed_ranks(ruleset: RuleSet, table: Table) -> Table:
    if all(table[: ruleset.lanes]):
        return table
    return tuple(sorted(table, key=lambda stack: not stack))
