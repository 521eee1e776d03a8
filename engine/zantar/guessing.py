"""From a view back to a state, by making up what the view does not show."""

from dataclasses import replace
from random import Random

from engine.protocol import SEATS, Seat
from engine.zantar import play
from engine.zantar.cards import Cards, in_order, without
from engine.zantar.deployments import sensible_deployments
from engine.zantar.legality import gamble_answers
from engine.zantar.orders import Order, Verb
from engine.zantar.state import Army, Phase, State, asked
from engine.zantar.view import View, view_of


def unseen(view: View, seat: Seat) -> Cards:
    """The seat's cards that the viewer cannot place: they are in its deck or its hidden hand."""
    army = view.army(seat)
    table = (card for stack in army.table for card in stack)
    return without(view.ruleset.cards, (*table, *army.graveyard, *(army.hand or ())))


def sample(view: View, random: Random) -> State:
    state = State(
        phase=view.phase,
        round=view.round,
        leader=view.leader,
        to_move=view.awaited[0] if view.phase is Phase.MOVES else view.leader,
        passed=view.passed,
        quiet=view.quiet,
        armies=(_sample_army(view, 1, random), _sample_army(view, 2, random)),
        outcome=view.outcome,
    )
    for seat in SEATS:
        if seat != view.seat and seat not in view.awaited and asked(view.ruleset, state, seat):
            theirs = replace(view_of(view.ruleset, state, seat), awaited=(seat,))
            deploying = view.phase is Phase.DEPLOY
            orders = sensible_deployments(theirs) if deploying else gamble_answers(theirs.gambles)
            state = state.with_army(seat, sealed=random.choice(orders))
    return state


def preview(view: View, order: Order) -> View:
    """Plays the order in a made-up state, and shows nothing that was made up."""
    state = sample(view, Random(0))
    if order.verb is Verb.DEPLOY:
        return view_of(view.ruleset, state.with_army(view.side, sealed=order), view.seat)
    state = play.apply(view.ruleset, state, view.side, order).state
    after = view_of(view.ruleset, state, view.seat, reveal=False)
    own = replace(after.own, hand=without(view.hand, (card for _, card in order.placements)))
    return replace(after, armies=(own, after.enemy) if view.side == 1 else (after.enemy, own))


def _sample_army(view: View, seat: Seat, random: Random) -> Army:
    army, hidden = view.army(seat), list(unseen(view, seat))
    random.shuffle(hidden)
    table, hand = army.table, (*(army.hand or ()), *hidden[army.deck_size :])
    sealed = view.sealed if seat == view.seat else None
    if sealed and sealed.verb is Verb.DEPLOY:
        slots = zip(view.ruleset.slots, table, strict=True)
        table = tuple(() if slot in sealed.slots else stack for slot, stack in slots)
        hand += sealed.cards
    return Army(
        table=table,
        hand=in_order(hand),
        deck=tuple(hidden[: army.deck_size]) if army.deck is None else army.deck,
        graveyard=army.graveyard,
        spent=army.spent,
        moves_left=army.moves_left,
        swaps_made=army.swaps_made,
        emptied=army.emptied,
        marked=army.marked,
        sealed=sealed,
    )
