"""How a game goes from one state to the next."""

from dataclasses import replace

from engine.chance import Chance
from engine.protocol import SEATS, Event, Outcome, Played, Sealed, Seat, Step, other
from engine.zantar import legality
from engine.zantar.cards import EFFECTS, NONCOMBATANTS, Card, Cards, Effect, Slot, Stack, in_order
from engine.zantar.clash import after_victory, fight, throw
from engine.zantar.events import (
    Dealt,
    Decision,
    DrawCause,
    Drew,
    EffectUsed,
    OpeningThrow,
    PassedAutomatically,
    RanksClosed,
    RoundStarted,
)
from engine.zantar.orders import PASS, Order, Verb
from engine.zantar.ruleset import RuleSet
from engine.zantar.state import (
    Ending,
    Phase,
    State,
    awaited,
    closed_ranks,
    exchanged,
    laid,
    may_hold,
)
from engine.zantar.view import view_of


def apply(ruleset: RuleSet, state: State, seat: Seat, order: Order) -> Step[State]:
    play = _Play(ruleset, state)
    if order.verb in (Verb.GAMBLE, Verb.DEPLOY):
        play.seal(seat, order)
    else:
        play.events.append(Played(seat, order))
        play.move(seat, order)
    return play.settle()


def resolve_chance(ruleset: RuleSet, state: State, chance: Chance) -> Step[State]:
    play = _Play(ruleset, state)
    if state.phase is Phase.SETUP:
        play.deal(chance)
    elif state.phase is Phase.COMBAT:
        play.combat(chance)
    return play.settle()


def finished(state: State, outcome: Outcome) -> State:
    state = state.with_armies(sealed=None, moves_left=0)
    return replace(state, phase=Phase.FINISHED, passed=False, outcome=outcome)


def defeat(ruleset: RuleSet, graveyards: tuple[Cards, Cards]) -> Outcome | None:
    first, second = (_defeat_reason(ruleset, graveyard) for graveyard in graveyards)
    if first and second:
        return Outcome(None, Ending.BOTH_LOST)
    if first:
        return Outcome(2, first)
    return Outcome(1, second) if second else None


def _defeat_reason(ruleset: RuleSet, graveyard: Cards) -> Ending | None:
    if sum(card not in NONCOMBATANTS for card in graveyard) >= ruleset.fighters:
        return Ending.ARMY_LOST
    if graveyard.count(Card.GENERAL) >= ruleset.generals_to_lose:
        return Ending.GENERALS_LOST
    return None


def _count_of_losses(graveyards: tuple[Cards, Cards]) -> Outcome:
    first, second = ((len(cards), cards.count(Card.GENERAL)) for cards in graveyards)
    return Outcome(None if first == second else 1 if first < second else 2, Ending.ROUND_LIMIT)


class _Play:
    """One step in the making: the latest state, and the events that led to it."""

    def __init__(self, ruleset: RuleSet, state: State) -> None:
        self.ruleset = ruleset
        self.state = state
        self.events: list[Event] = []

    def settle(self) -> Step[State]:
        """Go on until a player or the dice are needed."""
        while True:
            phase = self.state.phase
            if phase is Phase.MOVES and self._can_only_pass():
                self.events.append(PassedAutomatically(self.state.to_move))
                self.move(self.state.to_move, PASS)
            elif phase is Phase.GAMBLE and not awaited(self.ruleset, self.state):
                self.state = replace(self.state, phase=Phase.COMBAT)
            elif phase is Phase.DEPLOY and not awaited(self.ruleset, self.state):
                self._reveal()
            else:
                return Step(self.state, tuple(self.events))

    def deal(self, chance: Chance) -> None:
        slots = len(self.ruleset.slots)
        for seat in SEATS:
            deck = tuple(chance.shuffle(f"deck/{seat}", self.ruleset.cards))
            table = tuple((card,) for card in deck[:slots])
            self.state = self.state.with_army(seat, table=table, deck=deck[slots:])
            self.events.append(Dealt(seat, table))
            self._draw(seat, self.ruleset.starting_hand, DrawCause.DEAL)
        throws, leader = throw(chance.dice("opening"))
        self.events.append(OpeningThrow(throws, leader))
        self._start_round(leader)

    def seal(self, seat: Seat, order: Order) -> None:
        self.state = self.state.with_army(seat, sealed=order)
        self.events.append(Sealed(seat))

    def move(self, seat: Seat, order: Order) -> None:
        army, swap = self.state.army(seat), order.verb is Verb.SWAP
        table, hand = laid(self.ruleset, army.table, army.hand, order)
        self.state = self.state.with_army(other(seat), marked=()).with_army(
            seat,
            table=exchanged(self.ruleset, table, order.slots) if swap else table,
            hand=hand,
            moves_left=army.moves_left - 1,
            swaps_made=army.swaps_made + swap,
            marked=order.slots,
        )
        if order.effect:
            self._use_effect(seat, order.cards[0], order.targets)
        if self.state.outcome:
            return
        passing = order.verb is Verb.PASS
        able = [each for each in (other(seat), seat) if self.state.army(each).moves_left]
        if able and not (passing and self.state.passed):
            self.state = replace(self.state, to_move=able[0], passed=passing)
        else:
            self.state = self.state.with_armies(moves_left=0)
            self.state = replace(self.state, phase=Phase.GAMBLE, passed=False)

    def combat(self, chance: Chance) -> None:
        decisions: dict[Slot, Decision] = {}
        for seat in SEATS:
            if order := self.state.army(seat).sealed:
                self.events.append(Played(seat, order))
                decisions |= dict.fromkeys(order.rolled, Decision.ROLL)
                decisions |= dict.fromkeys(order.held, Decision.HOLD)
        self.state = self.state.with_armies(sealed=None, marked=())
        for lane in self.ruleset.lane_slots:
            self._clash(lane, decisions.get(lane), chance)
        if outcome := defeat(self.ruleset, self._graveyards()):
            self.state = finished(self.state, outcome)
        elif self.state.round >= self.ruleset.round_limit:
            self.state = finished(self.state, _count_of_losses(self._graveyards()))
        else:
            for seat in SEATS:
                self._draw(seat, self.state.army(seat).emptied + 1, DrawCause.REFILL)
            # Peasants are buried only where a stack falls, so counting slots misses nothing.
            quiet = 0 if any(army.emptied for army in self.state.armies) else self.state.quiet + 1
            self.state = replace(self.state, phase=Phase.DEPLOY, quiet=quiet)

    def _start_round(self, leader: Seat) -> None:
        moves, number = self.ruleset.moves_per_round, self.state.round + 1
        state = self.state.with_armies(moves_left=moves, swaps_made=0, emptied=0)
        self.state = replace(state, phase=Phase.MOVES, round=number, leader=leader, to_move=leader)
        self.events.append(RoundStarted(number, leader, may_hold(self.ruleset, state.quiet)))

    def _can_only_pass(self) -> bool:
        # A player who holds cards is always asked, or the pass would tell what they are.
        seat = self.state.to_move
        if self.state.army(seat).hand:
            return False
        return legality.moves(view_of(self.ruleset, self.state, seat)) == [PASS]

    def _use_effect(self, seat: Seat, hero: Card, targets: tuple[Slot, ...]) -> None:
        army, effect = self.state.army(seat), EFFECTS[hero]
        self.state = self.state.with_army(seat, spent=in_order((*army.spent, hero)))
        victim = self._stack(other(seat), targets[0])[0] if effect is Effect.VOLLEY else None
        self.events.append(EffectUsed(seat, hero, effect, targets, victim))
        if effect is Effect.RALLY:
            for each in SEATS:
                moves_left = self.state.army(each).moves_left + 1
                self.state = self.state.with_army(each, moves_left=moves_left)
        elif effect is Effect.FLANK:
            table = exchanged(self.ruleset, army.table, targets)
            self.state = self.state.with_army(seat, table=table, marked=targets)
        elif effect is Effect.MUSTER:
            self._draw(seat, self.ruleset.muster_cards, DrawCause.MUSTER)
        elif victim:
            self._bury(other(seat), targets[0], (victim,), ())
            if outcome := defeat(self.ruleset, self._graveyards()):
                self.state = finished(self.state, outcome)

    def _clash(self, lane: Slot, decision: Decision | None, chance: Chance) -> None:
        stacks = self._stack(1, lane), self._stack(2, lane)
        if not any(stacks):
            return
        dice = chance.dice(f"round/{self.state.round}/lane/{lane}")
        clash = fight(self.ruleset, self.state.round, lane, stacks, decision, dice)
        self.events.append(clash)
        for seat, stack, losses in zip(SEATS, stacks, clash.losses, strict=True):
            if losses:
                self._bury(seat, lane, losses, after_victory(stack) if seat == clash.winner else ())

    def _bury(self, seat: Seat, slot: Slot, losses: Cards, left: Stack) -> None:
        army, index = self.state.army(seat), self.ruleset.index[slot]
        self.state = self.state.with_army(
            seat,
            table=(*army.table[:index], left, *army.table[index + 1 :]),
            graveyard=army.graveyard + losses,
            emptied=army.emptied + (not left),
            marked=army.marked if left else (*army.marked, slot),
        )

    def _draw(self, seat: Seat, count: int, cause: DrawCause) -> None:
        army = self.state.army(seat)
        if cards := in_order(army.deck[:count]):
            hand = in_order(army.hand + cards)
            self.state = self.state.with_army(seat, hand=hand, deck=army.deck[count:])
            self.events.append(Drew(seat, cause, len(cards), cards))

    def _reveal(self) -> None:
        for seat in SEATS:
            army = self.state.army(seat)
            order = army.sealed or Order(Verb.DEPLOY)
            table, hand = laid(self.ruleset, army.table, army.hand, order)
            self.state = self.state.with_army(
                seat, table=table, hand=hand, marked=order.slots, sealed=None
            )
            if army.sealed:
                self.events.append(Played(seat, order))
        for seat in SEATS:
            table = self.state.army(seat).table
            if (closed := closed_ranks(self.ruleset, table)) != table:
                slots = zip(self.ruleset.slots, table, closed, strict=True)
                moved = tuple(slot for slot, before, now in slots if now and now != before)
                self.state = self.state.with_army(seat, table=closed, marked=moved)
                self.events.append(RanksClosed(seat, closed))
        self._start_round(other(self.state.leader))

    def _stack(self, seat: Seat, slot: Slot) -> Stack:
        return self.state.army(seat).table[self.ruleset.index[slot]]

    def _graveyards(self) -> tuple[Cards, Cards]:
        return self.state.armies[0].graveyard, self.state.armies[1].graveyard
