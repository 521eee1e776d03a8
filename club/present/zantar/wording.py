"""Zantar's cards, stacks and odds in words."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache

from club.present.words import Language, say
from engine.zantar.cards import EFFECTS, SKIRMISHERS, Card, Cards, Stack, has_skirmisher
from engine.zantar.ruleset import RuleSet
from engine.zantar.view import View

_CARDS = {card.value: card for card in Card}


@lru_cache(maxsize=4096, typed=True)
def tell(language: Language, key: str, /, **details: str | int) -> str:
    """A message of Zantar's catalogue, as one line however it is wrapped there."""
    # Enums are passed as plain text, which is what a catalogue's selectors match.
    plain = {name: str(v) if isinstance(v, str) else v for name, v in details.items()}
    return say(language, f"zantar-{key}", **plain).replace("\n", " ")


@cache
def card_name(card: Card, language: Language) -> str:
    return tell(language, "card", card=card)


def effect_text(ruleset: RuleSet, hero: Card, language: Language) -> str:
    return tell(language, f"effect-{EFFECTS[hero]}", count=ruleset.muster_cards)


@lru_cache(maxsize=4096)
def spell(notation: str, language: Language) -> str:
    """The notation is English already. Another language has its verbs, and names for the codes."""
    if language is Language.EN:
        return notation
    words = notation.split()
    for at, word in enumerate(words):
        if word in _CARDS and at == 1 and notation.startswith("effect"):
            words[at] = tell(language, "word", word=EFFECTS[_CARDS[word]])
        elif word in _CARDS:
            words[at] = card_name(_CARDS[word], language)
        elif word.isalpha():
            words[at] = tell(language, "word", word=word)
    return " ".join(words)


def listed(items: Iterable[str], language: Language) -> str:
    """Like "a, b and c"."""
    *most, last = items
    return tell(language, "and", most=", ".join(most), last=last) if most else last


def card_list(cards: Cards, language: Language) -> str:
    counts = Counter(cards).items()
    return ", ".join(card_name(card, language) + times(count) for card, count in counts)


def times(count: int) -> str:
    return f" ×{count}" if count > 1 else ""


def stack_name(stack: Stack, language: Language) -> str:
    return " + ".join(card_name(card, language) for card in stack) or tell(language, "empty")


def with_strength(ruleset: RuleSet, stack: Stack, language: Language) -> str:
    """A strength always has its word: a bare number, copied into an order, would name a lane."""
    name = stack_name(stack, language)
    if not stack or has_skirmisher(stack):
        return name
    return f"{name} ({tell(language, 'strength', strength=ruleset.strength(stack))})"


def card_note(ruleset: RuleSet, card: Card, language: Language) -> str:
    """A card's strength, or what a Skirmisher has instead."""
    if card in SKIRMISHERS:
        return tell(language, "skirmisher-note")
    return tell(language, "strength", strength=ruleset.strengths[card])


def beats_line(card: Card, beaten: Iterable[Card], language: Language) -> str:
    names = (tell(language, "card-accusative", card=other) for other in beaten)
    return tell(language, "beats", card=card, beaten=listed(names, language))


def percent(chance: Fraction) -> str:
    """Rounded, but never up to a certainty or down to an impossibility."""
    return f"{min(max(round(chance * 100), 1), 99) if 0 < chance < 1 else chance * 100}%"


def side_names(view: View, language: Language) -> tuple[str, str]:
    """What to call the near side and the far side."""
    if view.seat:
        return tell(language, "you"), tell(language, "opponent")
    return tell(language, "seat", seat=1), tell(language, "seat", seat=2)


def round_name(view: View, language: Language) -> str:
    return tell(language, "round-of", round=view.round, limit=view.ruleset.round_limit)
