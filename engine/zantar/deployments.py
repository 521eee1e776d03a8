"""A few sensible deployments, out of the thousands that may be legal."""

from collections.abc import Callable
from typing import TypeAlias

from engine.zantar.cards import HEROES, SKIRMISHERS, Card, Slot
from engine.zantar.clash import forecast
from engine.zantar.orders import Order, deployment
from engine.zantar.view import DeploymentForm, View

Merit: TypeAlias = Callable[[View, Slot, Card], float]


def sensible_deployments(view: View) -> list[Order]:
    """The best matches or the strongest cards in the lanes, with reinforcements or without."""
    orders = (order for merit in (_match, _strength) for order in deployments_by(view, merit))
    return list(dict.fromkeys(orders))


def deployments_by(view: View, merit: Merit) -> tuple[Order, Order]:
    """The lanes filled by merit: once with the useful reinforcements, and once with none."""
    form = view.deployment
    assert form
    lanes, hand = _fill_lanes(view, form, merit)
    # The other cards do more good as boosts, or are safer in the hand.
    reserves = [card for card in hand if card in HEROES or view.ruleset.beats[card]]
    spare = form.slots[len(form.lanes) :]
    return deployment([*lanes, *zip(spare, reserves, strict=False)]), deployment(lanes)


def _fill_lanes(
    view: View, form: DeploymentForm, merit: Merit
) -> tuple[list[tuple[Slot, Card]], list[Card]]:
    merits = {(lane, card): merit(view, lane, card) for lane in form.lanes for card in form.cards}
    filled: dict[Slot, Card] = {}
    hand = list(form.cards)
    for lane, card in sorted(merits, key=merits.__getitem__, reverse=True):
        if lane not in filled and card in hand:
            filled[lane] = card
            hand.remove(card)
    return list(filled.items()), hand


def _match(view: View, lane: Slot, card: Card) -> float:
    enemy = view.enemy.table[view.ruleset.index[lane]]
    odds = forecast(view.ruleset, lane, (card,), enemy).odds[0]
    return _strength(view, lane, card) + (0 if card is Card.GENERAL else 5 * float(odds))


def _strength(view: View, lane: Slot, card: Card) -> float:
    if card is Card.GENERAL:
        return -1
    return 2 if card in SKIRMISHERS else view.ruleset.strengths[card]
