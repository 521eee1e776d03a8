"""The computer's choice of an order."""

from collections.abc import Sequence
from random import Random

from engine.protocol import Level
from engine.zantar.guessing import preview
from engine.zantar.orders import PASS, Order, Verb
from engine.zantar.view import View


def choose(view: View, orders: Sequence[Order], level: Level, random: Random) -> Order:
    """The order that wins most lanes as they stand."""
    if orders[0].verb in (Verb.GAMBLE, Verb.DEPLOY):
        return orders[0]

    def merit(order: Order) -> tuple[float, bool, float]:
        lanes = sum(lane.odds[view.side - 1] for lane in preview(view, order).forecasts)
        return float(lanes), order == PASS, random.random()

    return max(orders, key=merit)
