"""From what a player wrote to the one legal order that it can mean."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import TypeAlias, TypeVar

from engine.protocol import AmbiguousMove, IllegalMove, RuleError, Seat, UnreadableMove, other
from engine.text import fold
from engine.zantar.cards import EFFECTS, HEROES, UNIT_OF, Card, Cards, Effect, Slot
from engine.zantar.legality import fault, untimely
from engine.zantar.orders import PASS, Order, Verb, deployment, gamble_answer
from engine.zantar.scanning import Token, continues, scan
from engine.zantar.view import View
from engine.zantar.vocabulary import Kind, Meaning, Role

LONGEST_ORDER = 1000
_MOST_READINGS = 256
_SUGGESTIONS = 6
_HERO_OF = {unit: hero for hero, unit in HEROES.items()}

T = TypeVar("T")
Nouns: TypeAlias = Sequence[Meaning]


def read_order(view: View, text: str) -> Order:
    if len(text) > LONGEST_ORDER:
        raise UnreadableMove("too-long", limit=LONGEST_ORDER)
    tokens = scan(fold(text))
    verb = _verb(tokens)
    if error := untimely(view, verb):
        raise error
    orders = list(dict.fromkeys(_Reader(view, verb).readings(tokens)))
    if any(token.kind is Kind.ENEMY for token in tokens):
        orders = [order for order in orders if len(order.targets) == 1]
    faults = [fault(view, order) for order in orders]
    legal = [order for order, error in zip(orders, faults, strict=True) if not error]
    if len(legal) > 1:
        raise AmbiguousMove("ambiguous", suggestions=[order.notation for order in legal])
    if legal:
        return legal[0]
    raise next(filter(None, faults), None) or _missing_unit(view, verb, tokens)


def suggestions(text: str, legal: Sequence[Order]) -> tuple[str, ...]:
    """The legal orders that have most in common with a refused text."""
    meanings = [token.meaning for token in scan(fold(text[:LONGEST_ORDER]))]
    said = {meaning.value for meaning in meanings}.union(*(meaning.cards for meaning in meanings))

    def likeness(order: Order) -> int:
        verb, *rest = order.notation.split()
        return 3 * (verb in said) + sum(2 if word in said else 0 for word in rest) - order.effect

    best = sorted(legal, key=likeness, reverse=True)[:_SUGGESTIONS]
    alike = [order for order in best if likeness(order) > 0]
    return tuple(order.notation for order in alike or best)


def _verb(tokens: Sequence[Token]) -> Verb:
    words = [token for token in tokens if token.kind is not Kind.FILLER]
    if not words or words[0].kind is not Kind.VERB:
        raise UnreadableMove("no-verb")
    for token in words[1:]:
        if token.kind is Kind.OTHER:
            raise UnreadableMove("unknown-word", word=token.text[:20])
        if not continues(words[0], token):
            raise UnreadableMove("one-order")
    return Verb.GAMBLE if words[0].value in ("roll", "hold") else Verb(words[0].value)


def _missing_unit(view: View, verb: Verb, tokens: Sequence[Token]) -> RuleError:
    """Why a text has no reading at all: it names a card that is not there, or is misshapen."""
    _, nouns = _clauses(tokens)[0]
    either_way = verb is Verb.BOOST and Role.PLAYED not in _roles(nouns)
    bases = {stack[0] for stack in view.own.table if stack}
    for noun in nouns if verb in (Verb.BOOST, Verb.SWAP) else ():
        playable = verb is Verb.BOOST and (either_way or noun.role is Role.PLAYED)
        if len(noun.cards) == 1 and noun.cards[0] not in bases.union(view.hand if playable else ()):
            return IllegalMove("no-such-unit", card=noun.cards[0])
    return UnreadableMove(f"shape-{verb}")


def _clauses(tokens: Sequence[Token]) -> list[tuple[Meaning, list[Meaning]]]:
    """Each verb with the nouns after it. Fillers are dropped, having given names their roles."""
    clauses: list[tuple[Meaning, list[Meaning]]] = []
    role = None
    for token in tokens:
        if token.kind is Kind.VERB:
            clauses.append((token.meaning, []))
        elif token.kind is Kind.FILLER:
            role = token.meaning.role or role
            continue
        elif token.kind is not Kind.ENEMY:
            nouns = clauses[-1][1]
            if nouns and nouns[-1].value == "reinforcements" and token.value.startswith("r"):
                nouns.pop()  # "reinforcements r1" names one place
            noun = token.meaning
            nouns.append(replace(noun, role=role) if role and not noun.role else noun)
        role = None
    return clauses


class _Reader:
    """Lists every order that some words could mean, legal or not, the likeliest first."""

    def __init__(self, view: View, verb: Verb) -> None:
        self.view = view
        self.verb = verb

    def readings(self, tokens: Sequence[Token]) -> Iterator[Order]:
        clauses = _clauses(tokens)
        nouns = [noun for _, nouns in clauses for noun in nouns]
        heroes = {hero for verb, _ in clauses for hero in verb.cards}
        match self.verb:
            case Verb.PASS if not nouns:
                yield PASS
            case Verb.SWAP:
                yield from (Order(Verb.SWAP, slots) for slots in self._pairs(nouns))
            case Verb.BOOST | Verb.PLACE:
                played = clauses[0][1]
                for order in self._plays(played):
                    if len(clauses) == 1:
                        yield order
                    elif heroes <= set(order.cards):
                        yield from self._with_effect(order, nouns[len(played) :])
            case Verb.EFFECT if len(heroes) <= 1:
                yield from self._effects(tuple(heroes), nouns)
            case Verb.GAMBLE:
                yield from self._gamble_answers(clauses)
            case Verb.DEPLOY:
                yield from self._deployments(nouns)

    def _plays(self, nouns: Nouns) -> Iterator[Order]:
        if len(nouns) == 1 and self.verb is Verb.BOOST:
            yield from self._boosts_by_companion(nouns[0])
        if len(nouns) < 2:
            return
        splits = [(nouns[-1], nouns[:-1]), (nouns[0], nouns[1:])]
        names = [noun for noun in nouns if noun.kind is Kind.CARD]
        # Without diacritics "jednostka" may stand before both names, and then tells nothing.
        told = len({name.role for name in names}) > 1
        for name, where in splits:
            if name.kind is not Kind.CARD:
                continue
            if told and (name.role is Role.BOOSTED or Role.PLAYED in _roles(where)):
                continue
            for slot, card in product(self._slots(where), self._in_hand(name.cards)):
                yield Order(self.verb, (slot,), (card,))

    def _boosts_by_companion(self, name: Meaning) -> Iterator[Order]:
        """`boost pikemen hero` names the card and, in the same breath, the unit."""
        if len(name.cards) == 1 and name.cards[0] in UNIT_OF and not self._slots([name]):
            unit = Meaning(Kind.CARD, cards=(UNIT_OF[name.cards[0]],))
            yield from (Order(Verb.BOOST, (slot,), name.cards) for slot in self._slots([unit]))

    def _effects(self, named: Cards, nouns: Nouns) -> Iterator[Order]:
        if not named and nouns and nouns[0].kind is Kind.CARD:
            on_table = [card for stack in self.view.own.table for card in stack]
            heroes = tuple(_HERO_OF.get(card, card) for card in nouns[0].cards)
            named, nouns = _narrowed(heroes, on_table), nouns[1:]
        for hero in named:
            yield from self._with_effect(Order(Verb.EFFECT, cards=(hero,)), nouns)

    def _with_effect(self, order: Order, nouns: Nouns) -> Iterator[Order]:
        (hero,) = order.cards
        if nouns and hero in nouns[0].cards:  # he is named again, or is a target
            yield from self._with_targets(order, nouns[1:])
        yield from self._with_targets(order, nouns)

    def _with_targets(self, order: Order, nouns: Nouns) -> Iterator[Order]:
        volley = EFFECTS.get(order.cards[0]) is Effect.VOLLEY
        owner = other(self.view.side) if volley else self.view.side
        singles = [(slot,) for slot in self._slots(nouns, owner)]
        for targets in [*self._pairs(nouns), *singles] if nouns else [()]:
            yield replace(order, effect=True, targets=targets)

    def _gamble_answers(self, clauses: list[tuple[Meaning, list[Meaning]]]) -> Iterator[Order]:
        gambles = self.view.gambles
        choices: list[list[tuple[str, Slot]]] = []
        for_the_rest = []
        for verb, nouns in clauses:
            if not nouns or [noun.value for noun in nouns] == ["all"]:
                choices += [[(verb.value, lane)] for lane in gambles]
            elif [noun.value for noun in nouns] == ["rest"]:
                for_the_rest.append(verb.value)
            else:
                for noun in nouns:
                    lanes = _narrowed(self._slots([noun]), gambles)
                    choices.append([(verb.value, lane) for lane in lanes])
        if prod(map(len, choices)) > _MOST_READINGS:
            return
        for chosen in product(*choices):
            rest = set(gambles) - {lane for _, lane in chosen}
            answers = [*chosen, *product(for_the_rest, rest)]
            yield gamble_answer(
                rolled=(lane for word, lane in answers if word == "roll"),
                held=(lane for word, lane in answers if word == "hold"),
            )

    def _deployments(self, nouns: Nouns) -> Iterator[Order]:
        if [noun.value for noun in nouns] == ["none"]:
            yield deployment([])
        if not nouns or len(nouns) % 2:
            return
        choices = []
        for first, second in zip(nouns[::2], nouns[1::2], strict=True):
            where, name = (second, first) if first.kind is Kind.CARD else (first, second)
            if where.kind is Kind.CARD or name.kind is not Kind.CARD:
                return
            choices.append(list(product(self._slots([where]), self._in_hand(name.cards))))
        if prod(map(len, choices)) <= _MOST_READINGS:
            yield from map(deployment, product(*choices))

    def _pairs(self, nouns: Nouns) -> Iterator[tuple[Slot, ...]]:
        for cut in (1, 2):
            for pair in product(self._slots(nouns[:cut]), self._slots(nouns[cut:])):
                yield tuple(sorted(pair))

    def _slots(self, nouns: Nouns, owner: Seat | None = None) -> tuple[Slot, ...]:
        """The slots that fit a place, a unit's name, or one of each ("Archers in lane 3")."""
        ruleset = self.view.ruleset
        names = [noun for noun in nouns if noun.kind is Kind.CARD]
        places = [noun for noun in nouns if noun.kind in (Kind.SLOT, Kind.AREA)]
        if not nouns or len(names) > 1 or len(places) > 1 or len(names + places) < len(nouns):
            return ()
        slots = ruleset.slots
        if places:
            areas = {"lanes": ruleset.lane_slots, "reinforcements": ruleset.reinforcement_slots}
            slots = areas.get(places[0].value, (places[0].value,))
        if names:
            stacks = zip(ruleset.slots, self.view.army(owner or self.view.side).table, strict=True)
            held = [slot for slot, stack in stacks if stack and stack[0] in names[0].cards]
            slots = tuple(slot for slot in slots if slot in held)
        return slots

    def _in_hand(self, cards: Cards) -> tuple[Card, ...]:
        return _narrowed(cards, self.view.hand)


def _roles(nouns: Nouns) -> set[Role | None]:
    return {noun.role for noun in nouns if noun.kind is Kind.CARD}


def _narrowed(options: tuple[T, ...], available: Sequence[T]) -> tuple[T, ...]:
    """The options that are available, or else the first, for a refusal to name."""
    return tuple(option for option in options if option in available) or options[:1]
