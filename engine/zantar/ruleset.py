"""A rule set's parameters, read from its data and checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.parameters import Parameters
from engine.protocol import BadRuleSet
from engine.zantar.cards import HEROES, NONCOMBATANTS, Card, Cards, Slot, Stack, in_order

VERSION = 1
LARGEST_DECK = 100
_NO_LIMIT = "no limit"
_NEVER = "never"

# What a rule set gets when it is silent. These belong to VERSION and must not be edited.
_STRENGTHS = {"men": 3, "pik": 3, "cav": 3, "lan": 4, "axe": 4, "pal": 4, "arc": 2}
_STRENGTHS |= {"pea": 1, "gen": 1, "hmen": 1, "hpik": 1, "hcav": 1, "harc": 1}
_BEATS = {
    "men": ["pik", "axe"],
    "pik": ["cav", "pal"],
    "cav": ["men", "lan", "arc"],
    "lan": ["pik", "axe", "arc"],
    "axe": ["cav", "pal"],
    "pal": ["men", "lan", "arc"],
    "arc": ["men", "pik", "axe"],
}


@dataclass(frozen=True, eq=False)
class RuleSet:
    heading: Mapping[str, Any]
    lanes: int
    reinforcements: int
    starting_hand: int
    moves_per_round: int
    swaps_per_round: int | None  # None: no limit
    generals_to_lose: int
    gamble_adds_strength: bool
    muster_cards: int
    quiet_rounds: int | None  # None: holding is always allowed
    round_limit: int
    effect_with_play: bool
    deck: Mapping[Card, int]  # only the cards in play, in the order of `Card`
    strengths: Mapping[Card, int]
    beats: Mapping[Card, Cards]

    @cached_property
    def lane_slots(self) -> tuple[Slot, ...]:
        return tuple(str(lane + 1) for lane in range(self.lanes))

    @cached_property
    def reinforcement_slots(self) -> tuple[Slot, ...]:
        return tuple(f"r{slot + 1}" for slot in range(self.reinforcements))

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        return self.lane_slots + self.reinforcement_slots

    @cached_property
    def index(self) -> Mapping[Slot, int]:
        """Where each slot is in a table."""
        return {slot: index for index, slot in enumerate(self.slots)}

    @cached_property
    def cards(self) -> Cards:
        """One player's deck before it is shuffled."""
        return tuple(card for card, count in self.deck.items() for _ in range(count))

    @cached_property
    def fighters(self) -> int:
        """How many cards a player must lose to lose their army."""
        return sum(card not in NONCOMBATANTS for card in self.cards)

    def strength(self, stack: Stack) -> int:
        return sum(map(self.strengths.__getitem__, stack))

    def data(self) -> dict[str, Any]:
        return {
            **self.heading,
            "lanes": self.lanes,
            "reinforcements": self.reinforcements,
            "starting_hand": self.starting_hand,
            "moves_per_round": self.moves_per_round,
            "swaps_per_round": self.swaps_per_round or _NO_LIMIT,
            "generals_to_lose": self.generals_to_lose,
            "gamble_adds_strength": self.gamble_adds_strength,
            "muster_cards": self.muster_cards,
            "quiet_rounds": self.quiet_rounds or _NEVER,
            "round_limit": self.round_limit,
            "effect_with_play": self.effect_with_play,
            "deck": {card.value: count for card, count in self.deck.items()},
            "strengths": {card.value: strength for card, strength in self.strengths.items()},
            "beats": {
                card.value: [other.value for other in beaten]
                for card, beaten in self.beats.items()
                if beaten or card in _BEATS
            },
        }


def read_ruleset(data: Mapping[str, Any]) -> RuleSet:
    parameters = Parameters(data)
    ruleset = RuleSet(
        heading=parameters.heading("zantar", VERSION),
        lanes=parameters.number("lanes", 3, 7, 5),
        reinforcements=parameters.number("reinforcements", 0, 4, 2),
        starting_hand=parameters.number("starting_hand", 0, 7, 3),
        moves_per_round=parameters.number("moves_per_round", 1, 5, 3),
        swaps_per_round=_limit(parameters, "swaps_per_round", _NO_LIMIT, _NO_LIMIT),
        generals_to_lose=parameters.number("generals_to_lose", 1, 8, 4),
        gamble_adds_strength=parameters.flag("gamble_adds_strength", False),
        muster_cards=parameters.number("muster_cards", 1, 4, 2),
        quiet_rounds=_limit(parameters, "quiet_rounds", _NEVER, 1),
        round_limit=parameters.number("round_limit", 1, 50, 20),
        effect_with_play=parameters.flag("effect_with_play", True),
        deck=_deck(parameters.table("deck")),
        strengths=_strengths(parameters.table("strengths", {})),
        beats=_beats(parameters.table("beats", {})),
    )
    parameters.finish()
    _check_deck(ruleset)
    return ruleset


def _limit(parameters: Parameters, name: str, none: str, default: int | str) -> int | None:
    value = parameters.value(name, default)
    if isinstance(value, str) and value.lower().split() == none.split():
        return None
    if type(value) is not int or not 1 <= value <= 5:
        raise parameters.wrong(name, f'a whole number from 1 to 5 or "{none}"')
    return value


def _deck(table: Parameters) -> dict[Card, int]:
    counts = {
        card: table.number(card.value, 0, 1 if card in HEROES else LARGEST_DECK, 0) for card in Card
    }
    table.finish()
    return {card: count for card, count in counts.items() if count}


def _strengths(table: Parameters) -> dict[Card, int]:
    strengths = {card: table.number(card.value, 0, 9, _STRENGTHS.get(card, 0)) for card in Card}
    table.finish()
    return strengths


def _beats(table: Parameters) -> dict[Card, Cards]:
    beats = {}
    for card in Card:
        codes = table.value(card.value, _BEATS.get(card, []))
        try:
            if not isinstance(codes, list | tuple):
                raise ValueError(codes)
            beats[card] = in_order({Card(str(code).strip().lower()) for code in codes})
        except ValueError:
            raise table.wrong(card.value, f"a list of card codes ({', '.join(Card)})") from None
    table.finish()
    for card, beaten in beats.items():
        if card in beaten:
            raise BadRuleSet(f"beats.{card} names {card}, but no type can beat itself")
        for other in beaten:
            if card in beats[other]:
                raise BadRuleSet(f"beats.{card} and beats.{other} name each other; keep only one")
    return beats


def _check_deck(ruleset: RuleSet) -> None:
    size, dealt = len(ruleset.cards), len(ruleset.slots) + ruleset.starting_hand
    if size < dealt:
        raise BadRuleSet(
            f"deck has {size} cards, but lanes, reinforcements and starting_hand need {dealt}"
        )
    if size > LARGEST_DECK:
        raise BadRuleSet(f"deck has {size} cards, but may have at most {LARGEST_DECK}")
    if ruleset.deck.get(Card.GENERAL, 0) < ruleset.generals_to_lose:
        raise BadRuleSet(f"deck.gen must be at least generals_to_lose, {ruleset.generals_to_lose}")
    if not ruleset.fighters:
        raise BadRuleSet("deck needs a card that is neither a General nor Captives")
