"""What happens when two stacks meet: the forecast, and the fight itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice, product

from engine.protocol import Seat, other
from engine.zantar.cards import Card, Cards, Slot, Stack, has_skirmisher
from engine.zantar.events import Clash, ClashKind, Decision, Throw
from engine.zantar.ruleset import RuleSet

_NONE, _HALF, _ALL = Fraction(0), Fraction(1, 2), Fraction(1)


@dataclass(frozen=True, slots=True)
class Forecast:
    """How a lane would end if combat came now. Pairs list seat 1 first."""

    lane: Slot
    kind: ClashKind
    strengths: tuple[int, int]
    edge: Seat | None  # whose type beats the other's; never set in a skirmish
    odds: tuple[Fraction, Fraction]  # each seat's chance to win; in a gamble, if it is rolled

    @property
    def favoured(self) -> Seat | None:
        first, second = self.odds
        return None if first == second else 1 if first > second else 2

    @property
    def gambler(self) -> Seat | None:
        """Whose stronger stack has the balance against it."""
        return other(self.edge) if self.edge and self.kind is ClashKind.GAMBLE else None


@lru_cache(maxsize=4096)  # a move looks at every lane twice, and most have not changed
def forecast(ruleset: RuleSet, lane: Slot, first: Stack, second: Stack) -> Forecast:
    strengths = ruleset.strength(first), ruleset.strength(second)
    if not first or not second:
        kind = ClashKind.UNOPPOSED if first or second else ClashKind.EMPTY
        return Forecast(lane, kind, strengths, None, (_NONE, _NONE))
    if has_skirmisher(first + second):
        return Forecast(lane, ClashKind.SKIRMISH, strengths, None, (_HALF, _HALF))
    lead = strengths[0] - strengths[1]
    edge: Seat
    if second[0] in ruleset.beats[first[0]]:
        edge, shortfall = 1, -lead
    elif first[0] in ruleset.beats[second[0]]:
        edge, shortfall = 2, lead
    elif lead:
        return Forecast(lane, ClashKind.STRENGTH, strengths, None, _odds(1 if lead > 0 else 2))
    else:
        return Forecast(lane, ClashKind.DUEL, strengths, None, (_HALF, _HALF))
    if shortfall <= 0:
        return Forecast(lane, ClashKind.BALANCE, strengths, edge, _odds(edge))
    chance = gamble_chance(shortfall if ruleset.gamble_adds_strength else 0)
    return Forecast(lane, ClashKind.GAMBLE, strengths, edge, _odds(other(edge), chance))


@cache
def gamble_chance(bonus: int) -> Fraction:
    """The chance that one die and a bonus beat two dice, when ties are thrown again."""
    margins = [a + bonus - b - c for a, b, c in product(range(1, 7), repeat=3)]
    return Fraction(sum(margin > 0 for margin in margins), len(margins) - margins.count(0))


def fight(
    ruleset: RuleSet,
    round: int,
    lane: Slot,
    stacks: tuple[Stack, Stack],
    decision: Decision | None,
    dice: Iterator[int],
) -> Clash:
    """Resolve a lane. A gamble that comes without a decision is a forced one."""
    expected = forecast(ruleset, lane, *stacks)
    winner, bonuses = expected.favoured, (0, 0)
    throws: tuple[Throw, ...] = ()
    decider = expected.gambler if decision else None
    if expected.kind in (ClashKind.SKIRMISH, ClashKind.DUEL):
        throws, winner = throw(dice)
    elif expected.gambler and decision is Decision.HOLD:
        winner = None
    elif expected.gambler:
        decision = decision or Decision.FORCED
        bonuses = expected.strengths if ruleset.gamble_adds_strength else bonuses
        throws, winner = throw(dice, (1, 2) if expected.gambler == 1 else (2, 1), bonuses)
    return Clash(
        round=round,
        lane=lane,
        stacks=stacks,
        strengths=expected.strengths,
        kind=expected.kind,
        edge=expected.edge,
        decider=decider,
        decision=decision,
        throws=throws,
        bonuses=bonuses,
        winner=winner,
        losses=(_losses(stacks[0], 1, winner), _losses(stacks[1], 2, winner)),
    )


def throw(
    dice: Iterator[int], counts: tuple[int, int] = (1, 1), bonuses: tuple[int, int] = (0, 0)
) -> tuple[tuple[Throw, ...], Seat]:
    """Throw until there is no tie. Gives every throw, and the winner."""
    throws = []
    while True:
        first, second = tuple(islice(dice, counts[0])), tuple(islice(dice, counts[1]))
        if (len(first), len(second)) != counts:
            raise ValueError("the dice ran out")
        throws.append((first, second))
        if margin := sum(first) + bonuses[0] - sum(second) - bonuses[1]:
            return tuple(throws), 1 if margin > 0 else 2


def after_victory(stack: Stack) -> Stack:
    """Peasants who boost a stack die even when it wins."""
    return stack[:1] + tuple(card for card in stack[1:] if card is not Card.PEASANTS)


def _losses(stack: Stack, seat: Seat, winner: Seat | None) -> Cards:
    if winner is None:
        return ()
    return stack if winner != seat else tuple(card for card in stack[1:] if card is Card.PEASANTS)


def _odds(seat: Seat, chance: Fraction = _ALL) -> tuple[Fraction, Fraction]:
    rest = _NONE if chance is _ALL else 1 - chance
    return (chance, rest) if seat == 1 else (rest, chance)
