"""What a table is worth to one side, counted in cards that the coming combat should bury."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.zantar.cards import EFFECTS, HEROES, SKIRMISHERS, Card, Cards, Effect, Stack, Table
from engine.zantar.clash import after_victory, forecast
from engine.zantar.orders import Order, Verb
from engine.zantar.ruleset import RuleSet
from engine.zantar.state import exchanged, laid
from engine.zantar.view import ArmyView, View

# Any card fills a lane that a General would otherwise have to; strength comes on top of that.
BODY = 1.0
PER_STRENGTH = 0.35
SKIRMISHER = 1.6
GENERAL = (16.0, 6.0, 4.5, 3.5)  # the last that may be lost, the one before it, and so on
IN_HAND = 0.3  # the share of its worth that a card loses when it can no longer be deployed
EXPOSED = 0.2  # the same for a General, who is never safe again once he is in a lane
UNSPENT = 0.3
MUSTERED = 0.4  # for each card drawn


class Side(NamedTuple):
    """As much of an army as matters within one round."""

    table: Table
    hand: Cards
    moves: int
    swaps: int  # how many of those moves may be swaps


class Judge(dict[tuple[Stack, Stack], float]):
    """Maps an own and an enemy stack to what their clash should gain, and remembers it."""

    def __init__(self, view: View, own: ArmyView, enemy: ArmyView) -> None:
        self.ruleset = view.ruleset
        self.may_hold = view.may_hold
        self.worth = _worth(view, own)
        self.enemy_worth = _worth(view, enemy)
        self.cost = {card: IN_HAND * worth for card, worth in self.worth.items()}
        self.cost[Card.GENERAL] = EXPOSED * self.worth[Card.GENERAL]

    def __missing__(self, stacks: tuple[Stack, Stack]) -> float:
        self[stacks] = self.fought(*stacks)
        expected = forecast(self.ruleset, "", *stacks)
        if expected.gambler and self.may_hold:
            self[stacks] = (max if expected.gambler == 1 else min)(self[stacks], 0.0)
        return self[stacks]

    def fought(self, own: Stack, enemy: Stack) -> float:
        """The gain if nobody holds."""
        win, loss = forecast(self.ruleset, "", own, enemy).odds
        own_worth, enemy_worth = self.worth.__getitem__, self.enemy_worth.__getitem__
        at_stake, to_gain = sum(map(own_worth, own)), sum(map(enemy_worth, enemy))
        own_peasants = at_stake - sum(map(own_worth, after_victory(own)))
        enemy_peasants = to_gain - sum(map(enemy_worth, after_victory(enemy)))
        return float(win) * (to_gain - own_peasants) - float(loss) * (at_stake - enemy_peasants)

    def lanes(self, own: Table, enemy: Table) -> float:
        return sum(map(self.__getitem__, zip(own[: self.ruleset.lanes], enemy, strict=False)))


def side_of(ruleset: RuleSet, army: ArmyView, hand: Cards) -> Side:
    limit = ruleset.swaps_per_round
    swaps = army.moves_left + 1 if limit is None else limit - army.swaps_made
    return Side(army.table, hand, army.moves_left, swaps)


def tried(judge: Judge, own: Side, enemy: Side, order: Order) -> tuple[float, Side, Side]:
    """What a move gains at once, and both sides after it."""
    ruleset, swap = judge.ruleset, order.verb is Verb.SWAP
    table, hand = laid(ruleset, own.table, own.hand, order)
    effect = EFFECTS[order.cards[0]] if order.effect else None
    gain = -sum(judge.cost[card] for _, card in order.placements) - UNSPENT * order.effect
    if swap or effect is Effect.FLANK:
        table = exchanged(ruleset, table, order.targets or order.slots)
    gain += judge.lanes(table, enemy.table) - judge.lanes(own.table, enemy.table)
    if effect is Effect.VOLLEY:
        index = ruleset.index[order.targets[0]]
        gain += judge.enemy_worth[enemy.table[index][0]]
        enemy = enemy._replace(table=(*enemy.table[:index], (), *enemy.table[index + 1 :]))
    elif effect is Effect.MUSTER:
        gain += MUSTERED * ruleset.muster_cards
    rally = effect is Effect.RALLY
    own = Side(table, hand, own.moves - 1 + rally, own.swaps - swap)
    return gain, own, enemy._replace(moves=enemy.moves + 1) if rally else enemy


def by_merit(view: View, orders: Sequence[Order]) -> list[Order]:
    """The moves that gain most, if the opponent does nothing about them, first."""
    judge = Judge(view, view.own, view.enemy)
    own, enemy = side_of(view.ruleset, view.own, view.hand), side_of(view.ruleset, view.enemy, ())
    return sorted(orders, key=lambda order: -tried(judge, own, enemy, order)[0])


def _worth(view: View, army: ArmyView) -> dict[Card, float]:
    ruleset = view.ruleset
    worth = {card: BODY + PER_STRENGTH * ruleset.strengths[card] for card in ruleset.deck}
    worth |= dict.fromkeys(SKIRMISHERS, SKIRMISHER)
    for hero in worth.keys() & HEROES.keys() - set(army.spent):
        worth[hero] += UNSPENT
    to_spare = ruleset.generals_to_lose - army.generals_lost - 1
    worth[Card.GENERAL] = GENERAL[min(to_spare, len(GENERAL) - 1)]
    return worth
