"""Looking ahead through the rest of a round's moves, with both hands assumed known."""

from collections.abc import Iterator
from math import inf
from typing import TypeAlias

from engine.zantar.cards import Card, can_boost, without
from engine.zantar.judgement import Judge, Side

WIDTH = 4  # how many of a side's most gainful moves are followed, beside the pass

# A move's gain, a lane, and the card that boosts it or the slot that it is swapped with.
_Move: TypeAlias = tuple[float, int, Card | int]


class Search:
    """Alpha-beta over boosts, swaps and passes. Effects are weighed only as a first move."""

    def __init__(self) -> None:
        self.nodes = 0

    def value(
        self,
        judges: tuple[Judge, Judge],
        own: Side,
        enemy: Side,
        passed: bool,
        depth: int,
        floor: float = -inf,
        ceiling: float = inf,
    ) -> float:
        """What the side to move can still gain. `judges` are its own and the enemy's."""
        if not depth or not own.moves:
            return 0.0
        self.nodes += 1
        moves = sorted(_moves(judges[0], own, enemy), key=_gain, reverse=True)[:WIDTH]
        if depth == 1 or not enemy.moves:
            return max(moves[0][0], 0.0) if moves else 0.0
        judges = judges[1], judges[0]
        best = -inf
        for gain, lane, other in moves:
            after = _after(own, lane, other)
            window = gain - ceiling, gain - max(floor, best)
            best = max(best, gain - self.value(judges, enemy, after, False, depth - 1, *window))
            if best >= ceiling:
                return best
        if passed:
            return max(best, 0.0)
        after, window = own._replace(moves=own.moves - 1), (-ceiling, -max(floor, best))
        return max(best, -self.value(judges, enemy, after, True, depth - 1, *window))


def _gain(move: _Move) -> float:
    return move[0]


def _moves(judge: Judge, own: Side, enemy: Side) -> Iterator[_Move]:
    table, facing, lanes = own.table, enemy.table, judge.ruleset.lanes
    now = [judge[table[lane], facing[lane]] for lane in range(lanes)]
    cards = dict.fromkeys(own.hand)
    for lane in range(lanes):
        stack, foe = table[lane], facing[lane]
        if not stack:
            continue
        for card in cards:
            if can_boost(stack[0], card):
                yield judge[(*stack, card), foe] - now[lane] - judge.cost[card], lane, card
        if len(stack) > 1 or own.swaps <= 0:
            continue
        for slot in range(lane + 1, len(table)):
            other = table[slot]
            if len(other) == 1 and other != stack:
                gain = judge[other, foe] - now[lane]
                if slot < lanes:
                    gain += judge[stack, facing[slot]] - now[slot]
                yield gain, lane, slot


def _after(side: Side, lane: int, other: Card | int) -> Side:
    table = list(side.table)
    if isinstance(other, int):
        table[lane], table[other] = table[other], table[lane]
        return Side(tuple(table), side.hand, side.moves - 1, side.swaps - 1)
    table[lane] += (other,)
    return Side(tuple(table), without(side.hand, (other,)), side.moves - 1, side.swaps)
