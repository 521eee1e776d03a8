"""The kinds of card, and which of them go together."""

from collections.abc import Iterable
from enum import StrEnum
from typing import TypeAlias


class Card(StrEnum):
    """The order is that of an unshuffled deck, so changing it would change every recorded deal."""

    MEN_AT_ARMS = "men"
    PIKEMEN = "pik"
    CAVALRY = "cav"
    LANCERS = "lan"
    AXEMEN = "axe"
    PALADINS = "pal"
    ARCHERS = "arc"
    PEASANTS = "pea"
    GENERAL = "gen"
    CAPTIVES = "cap"
    MEN_AT_ARMS_HERO = "hmen"
    PIKEMEN_HERO = "hpik"
    CAVALRY_HERO = "hcav"
    ARCHERS_HERO = "harc"
    LANCERS_SKIRMISHER = "slan"
    AXEMEN_SKIRMISHER = "saxe"
    PALADINS_SKIRMISHER = "spal"


class Effect(StrEnum):
    MUSTER = "muster"
    RALLY = "rally"
    FLANK = "flank"
    VOLLEY = "volley"


Cards: TypeAlias = tuple[Card, ...]
Stack: TypeAlias = Cards  # the base card, then its boosts; empty for an empty slot
Table: TypeAlias = tuple[Stack, ...]  # the lanes, then the reinforcement slots
Slot: TypeAlias = str  # "1", "2", "r1"; these sort in the table's order

# Each Hero and Skirmisher, with the type of unit that he can boost.
HEROES = {
    Card.MEN_AT_ARMS_HERO: Card.MEN_AT_ARMS,
    Card.PIKEMEN_HERO: Card.PIKEMEN,
    Card.CAVALRY_HERO: Card.CAVALRY,
    Card.ARCHERS_HERO: Card.ARCHERS,
}
SKIRMISHERS = {
    Card.LANCERS_SKIRMISHER: Card.LANCERS,
    Card.AXEMEN_SKIRMISHER: Card.AXEMEN,
    Card.PALADINS_SKIRMISHER: Card.PALADINS,
}
UNIT_OF = HEROES | SKIRMISHERS
EFFECTS = {
    Card.MEN_AT_ARMS_HERO: Effect.MUSTER,
    Card.PIKEMEN_HERO: Effect.RALLY,
    Card.CAVALRY_HERO: Effect.FLANK,
    Card.ARCHERS_HERO: Effect.VOLLEY,
}
# An army that has only these left is lost.
NONCOMBATANTS = (Card.GENERAL, Card.CAPTIVES)

_RANK = {card: rank for rank, card in enumerate(Card)}
_BOOSTS_ANYTHING = (Card.PEASANTS, Card.GENERAL)


def can_boost(base: Card, card: Card) -> bool:
    return base is not Card.CAPTIVES and (
        card is base or card in _BOOSTS_ANYTHING or UNIT_OF.get(card) is base
    )


def has_skirmisher(cards: Iterable[Card]) -> bool:
    return not SKIRMISHERS.keys().isdisjoint(cards)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_RANK.__getitem__))


def without(cards: Cards, taken: Iterable[Card]) -> Cards:
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)
