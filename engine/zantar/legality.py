"""Which orders are legal, and why the others are not. Only the view is consulted."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from engine.protocol import IllegalMove
from engine.zantar.cards import EFFECTS, HEROES, Card, Effect, Slot, Table, can_boost
from engine.zantar.orders import PASS, Order, Verb, gamble_answer
from engine.zantar.state import Phase, laid
from engine.zantar.view import View

_PHASES = {Verb.GAMBLE: Phase.GAMBLE, Verb.DEPLOY: Phase.DEPLOY}


def untimely(view: View, verb: Verb) -> IllegalMove | None:
    if not view.is_awaited:
        return IllegalMove("not-awaited")
    if view.phase is not _PHASES.get(verb, Phase.MOVES):
        return IllegalMove(f"time-for-{view.phase}")
    return None


def fault(view: View, order: Order) -> IllegalMove | None:
    """What is wrong with an order, if anything."""
    if error := untimely(view, order.verb):
        return error
    for slot in order.slots + order.targets + order.rolled + order.held:
        if slot not in view.ruleset.index:
            return IllegalMove("no-such-slot", slot=slot, slots=", ".join(view.ruleset.slots))
    match order.verb:
        case Verb.BOOST:
            return _boost_fault(view, order) or _effect_with_play_fault(view, order)
        case Verb.PLACE:
            return _place_fault(view, order) or _effect_with_play_fault(view, order)
        case Verb.SWAP:
            return _swap_fault(view, order)
        case Verb.EFFECT:
            return _effect_fault(view, order, view.own.table)
        case Verb.GAMBLE:
            return _gamble_fault(view, order)
        case Verb.DEPLOY:
            return _deployment_fault(view, order)
        case Verb.PASS:
            return None


def moves(view: View) -> list[Order]:
    """Every legal move of a seat that is to move, the pass last."""
    return [order for order in _likely_moves(view) if not fault(view, order)]


def gamble_answers(lanes: tuple[Slot, ...]) -> list[Order]:
    """Every answer, from holding all to rolling all."""
    return [
        gamble_answer(rolled, set(lanes) - set(rolled))
        for count in range(len(lanes) + 1)
        for rolled in combinations(lanes, count)
    ]


def _likely_moves(view: View) -> Iterator[Order]:
    ruleset, table = view.ruleset, view.own.table
    for slot, stack in zip(ruleset.slots, table, strict=True):
        for card in dict.fromkeys(view.hand):
            if can_boost(stack[0], card) if stack else card in HEROES:
                verb = Verb.BOOST if stack else Verb.PLACE
                yield Order(verb, (slot,), (card,))
                for targets in _targets(view, card):
                    yield Order(verb, (slot,), (card,), True, targets)
    for stack in table:
        for card in stack:
            for targets in _targets(view, card):
                yield Order(Verb.EFFECT, (), (card,), True, targets)
    lone = [slot for slot, stack in zip(ruleset.slots, table, strict=True) if len(stack) == 1]
    for slots in combinations(lone, 2):
        yield Order(Verb.SWAP, slots)
    yield PASS


def _targets(view: View, card: Card) -> list[tuple[Slot, ...]]:
    if card not in HEROES or card in view.own.spent:
        return []
    if EFFECTS[card] is Effect.FLANK:
        return list(combinations(view.ruleset.lane_slots, 2))
    if EFFECTS[card] is Effect.VOLLEY:
        return [(slot,) for slot in view.ruleset.reinforcement_slots]
    return [()]


def _boost_fault(view: View, order: Order) -> IllegalMove | None:
    (slot,), (card,) = order.slots, order.cards
    stack = view.stack(view.side, slot)
    if card not in view.hand:
        return IllegalMove("not-in-hand", card=card)
    if slot not in view.ruleset.lane_slots:
        return IllegalMove("boost-reinforcements")
    if not stack:
        return IllegalMove("slot-empty", slot=slot)
    if stack[0] is Card.CAPTIVES:
        return IllegalMove("boost-captives")
    if not can_boost(stack[0], card):
        return IllegalMove("boost-mismatch", slot=slot, card=stack[0])
    return None


def _place_fault(view: View, order: Order) -> IllegalMove | None:
    (slot,), (card,) = order.slots, order.cards
    if card not in HEROES:
        return IllegalMove("place-not-hero")
    if card not in view.hand:
        return IllegalMove("not-in-hand", card=card)
    if view.stack(view.side, slot):
        return IllegalMove("slot-taken", slot=slot)
    return None


def _swap_fault(view: View, order: Order) -> IllegalMove | None:
    limit = view.ruleset.swaps_per_round
    if limit is not None and view.own.swaps_made >= limit:
        return IllegalMove("swap-limit", swaps=limit)
    if order.slots[0] == order.slots[1]:
        return IllegalMove("slot-twice", slot=order.slots[0])
    if order.slots[0] not in view.ruleset.lane_slots:
        return IllegalMove("swap-reinforcements")
    stacks = [view.stack(view.side, slot) for slot in order.slots]
    for slot, stack in zip(order.slots, stacks, strict=True):
        if len(stack) != 1:
            return IllegalMove("swap-boosted" if stack else "slot-empty", slot=slot)
    return IllegalMove("same-cards") if stacks[0] == stacks[1] else None


def _effect_with_play_fault(view: View, order: Order) -> IllegalMove | None:
    if not order.effect:
        return None
    if order.cards[0] in HEROES and not view.ruleset.effect_with_play:
        return IllegalMove("effect-is-a-move")
    table, _ = laid(view.ruleset, view.own.table, view.hand, order)
    return _effect_fault(view, order, table)


def _effect_fault(view: View, order: Order, table: Table) -> IllegalMove | None:
    ruleset, (hero,), targets = view.ruleset, order.cards, order.targets
    if hero not in HEROES:
        return IllegalMove("effect-not-hero")
    if not any(hero in stack for stack in table):
        return IllegalMove("hero-absent", card=hero)
    if hero in view.own.spent:
        return IllegalMove("hero-spent", card=hero)
    match EFFECTS[hero]:
        case Effect.FLANK:
            if not len(targets) == len(set(targets) & set(ruleset.lane_slots)) == 2:
                return IllegalMove("flank-targets")
            first, second = (table[ruleset.index[lane]] for lane in targets)
            if not first or not second:
                return IllegalMove("slot-empty", slot=targets[bool(first)])
            return IllegalMove("same-cards") if first == second else None
        case Effect.VOLLEY:
            if len(targets) != 1 or targets[0] not in ruleset.reinforcement_slots:
                return IllegalMove("volley-target")
            if not view.enemy.table[ruleset.index[targets[0]]]:
                return IllegalMove("volley-empty", slot=targets[0])
        case _ if targets:
            return IllegalMove("effect-no-targets", card=hero)
        case Effect.MUSTER if not view.own.deck_size:
            return IllegalMove("muster-empty-deck")
    return None


def _gamble_fault(view: View, order: Order) -> IllegalMove | None:
    named, lanes = Counter(order.rolled + order.held), view.gambles
    for slot, times in named.items():
        if slot not in lanes:
            return IllegalMove("not-a-gamble", slot=slot, slots=", ".join(lanes))
        if times > 1:
            return IllegalMove("slot-twice", slot=slot)
    if len(named) < len(lanes):
        return IllegalMove("gamble-unanswered", slots=", ".join(lanes))
    return None


def _deployment_fault(view: View, order: Order) -> IllegalMove | None:
    form = view.deployment
    assert form
    for slot, card in order.placements:
        if order.slots.count(slot) > 1:
            return IllegalMove("slot-twice", slot=slot)
        if slot not in form.slots:
            return IllegalMove("slot-taken", slot=slot)
        if card not in form.cards:
            return IllegalMove("not-in-hand", card=card)
        if order.cards.count(card) > form.cards.count(card):
            return IllegalMove("too-few-in-hand", card=card, count=form.cards.count(card))
    if sum(slot in form.lanes for slot in order.slots) < form.lanes_to_fill:
        return IllegalMove("lanes-first", slots=", ".join(form.lanes), count=form.lanes_to_fill)
    return None
