"""What a player can tell their army to do."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from engine.zantar.cards import Card, Cards, Slot


class Verb(StrEnum):
    BOOST = "boost"
    SWAP = "swap"
    PLACE = "place"
    EFFECT = "effect"
    PASS = "pass"
    GAMBLE = "gamble"
    DEPLOY = "deploy"


@dataclass(frozen=True, slots=True)
class Order:
    """Any order. Every tuple of slots ascends."""

    verb: Verb
    slots: tuple[Slot, ...] = ()  # boost and place: one; swap: two; deploy: one for each card
    cards: Cards = ()  # boost, place and effect: one
    effect: bool = False  # whether the Hero in `cards` uses his effect
    targets: tuple[Slot, ...] = ()  # Flank: two own lanes; Volley: an enemy reinforcement slot
    rolled: tuple[Slot, ...] = ()
    held: tuple[Slot, ...] = ()

    @property
    def notation(self) -> str:
        if self.verb is Verb.GAMBLE:
            answers = ("roll", self.rolled), ("hold", self.held)
            return " ".join(" ".join((word, *lanes)) for word, lanes in answers if lanes)
        if self.verb is Verb.DEPLOY:
            pairs = " ".join(f"{slot} {card}" for slot, card in self.placements)
            return f"deploy {pairs or 'none'}"
        also = ("effect",) if self.effect and self.verb is not Verb.EFFECT else ()
        return " ".join((self.verb, *self.slots, *self.cards, *also, *self.targets))

    @property
    def placements(self) -> tuple[tuple[Slot, Card], ...]:
        """The cards that leave the hand, each with its slot."""
        return tuple(zip(self.slots, self.cards, strict=False))


PASS = Order(Verb.PASS)


def deployment(placements: Iterable[tuple[Slot, Card]]) -> Order:
    pairs = sorted(placements)
    return Order(Verb.DEPLOY, tuple(slot for slot, _ in pairs), tuple(card for _, card in pairs))


def gamble_answer(rolled: Iterable[Slot] = (), held: Iterable[Slot] = ()) -> Order:
    return Order(Verb.GAMBLE, rolled=tuple(sorted(rolled)), held=tuple(sorted(held)))
