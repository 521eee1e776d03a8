from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest

from engine.chance import CommittedChance
from engine.protocol import BadOpening, Outcome, Played, Reason, Sealed
from engine.zantar.cards import Card, in_order
from engine.zantar.events import (
    Clash,
    Drew,
    EffectUsed,
    OpeningThrow,
    PassedAutomatically,
    RoundStarted,
)
from engine.zantar.legality import fault
from engine.zantar.orders import PASS, Order, Verb
from engine.zantar.state import Ending, Phase
from tests.support.zantar import (
    LARGEST,
    SMALLEST,
    Battle,
    cards,
    data_of,
    random_game,
    rules_of,
    table,
)

RULE_SETS = pytest.mark.parametrize(
    "rules",
    [rules_of(), rules_of("zantar-quick"), rules_of(**SMALLEST), rules_of(**LARGEST)],
    ids=["standard", "quick", "smallest", "largest"],
)
TWO_GAMBLES = "lan pal arc", "cav pik axe"  # seat 1 decides in lanes 1 and 2, seat 2 in lane 3
STANDARD_DECK = (
    "men men men pik pik pik cav cav cav lan axe pal arc pea pea pea pea pea gen gen gen gen cap "
    "hmen hpik hcav harc slan saxe spal"
)


def test_the_deal_follows_the_documented_labels_whatever_the_order_of_keys():
    chance = CommittedChance(b"secret", ("a", "b"))
    rules = rules_of(deck=dict(sorted(data_of()["deck"].items())))
    step = rules.resolve_chance(rules.start(), chance)
    for seat in (1, 2):
        deck, army = chance.shuffle(f"deck/{seat}", cards(STANDARD_DECK)), step.state.army(seat)
        assert army.table == tuple((card,) for card in deck[:7])
        assert (army.hand, army.deck) == (in_order(deck[7:10]), tuple(deck[10:]))
    dice = chance.dice("opening")
    first, second = next(pair for pair in zip(dice, dice, strict=False) if pair[0] != pair[1])
    leader = 1 if first > second else 2
    opening, start = step.events[-2:]
    assert isinstance(opening, OpeningThrow)
    assert opening.throws[-1] == ((first,), (second,))
    assert start == RoundStarted(1, leader, True)
    assert rules.awaited(step.state) == (leader,)


def test_each_lane_throws_from_its_own_label():
    chance = CommittedChance(b"secret")
    battle = Battle("men slan", "men pea", phase=Phase.COMBAT).set(round=3)
    events = battle.rules.resolve_chance(battle.state, chance).events
    for lane, clash in enumerate(events[:2], 1):
        dice = chance.dice(f"round/3/lane/{lane}")
        assert (clash.round, clash.lane) == (3, str(lane))
        assert clash.throws[0] == ((next(dice),), (next(dice),))


def test_there_are_no_start_positions():
    with pytest.raises(BadOpening):
        rules_of().start("men pik")
    with pytest.raises(BadOpening):
        rules_of().read_game("1. pass")


def test_moves_alternate_until_none_are_left():
    battle = Battle(hands=("pea", "men"))
    movers = []
    for order in ("swap 1 2", "pass") * 3:
        movers += battle.awaited
        battle.play(order)
    assert movers == [1, 2] * 3
    assert battle.state.phase is Phase.COMBAT


def test_only_two_passes_in_a_row_end_the_moves():
    battle = Battle().play("pass", "swap 1 r1", "pass")
    assert battle.awaited == (2,)
    assert battle.play("pass").state.phase is Phase.COMBAT
    assert [army.moves_left for army in battle.state.armies] == [0, 0]


def test_a_player_with_nothing_to_do_passes_automatically():
    battle = Battle(second="pea pea", hands=("", "")).play("swap 1 2")
    assert battle.events[1:] == [PassedAutomatically(2)]
    assert battle.awaited == (1,)
    assert battle.play("pass").state.phase is Phase.COMBAT


def test_a_useless_hand_is_not_betrayed_by_an_automatic_pass():
    battle = Battle(second="pea pea", hands=("", "cap")).play("swap 1 2")
    assert battle.rules.legal_moves(battle.view(2)) == [PASS]


def test_flank_exchanges_boosted_stacks_and_is_not_a_swap():
    battle = Battle("men+men cav pik", hands=("hcav", "men"), swaps_per_round=1)
    battle.play("boost 2 hcav effect 1 2")
    assert battle.army().table[:2] == table("cav+hcav men+men")
    assert (battle.army().swaps_made, battle.army().moves_left) == (0, 2)


def test_muster_draws_what_remains_and_tells_only_its_owner():
    battle = Battle().set(1, deck=cards("lan")).play("effect hmen")
    (drew,) = battle.told(Drew)
    assert battle.army().hand == battle.rules.redact(drew, 1).cards == cards("lan")
    for seat in (2, None):
        assert battle.rules.redact(drew, seat) == Drew(1, "muster", 1, None)


def test_a_volleyed_slot_counts_for_the_refill_and_against_a_quiet_round():
    battle = Battle("harc", "- - - - - gen", hands=("pea", "pea"))
    battle.play("effect harc r1", "pass", "pass").fight()
    assert battle.told(EffectUsed)[0].buried is Card.GENERAL
    assert [drew.count for drew in battle.told(Drew)] == [1, 2]
    assert battle.view().may_hold


def test_a_volley_can_end_the_game_but_its_preview_reveals_nothing():
    battle = Battle("harc", graveyards=("", "gen gen gen"))
    preview = battle.rules.preview(battle.view(), battle.parse("effect harc r1"))
    assert (preview.enemy.hand, preview.enemy.deck, preview.own.deck) == (None, None, None)
    view = battle.play("effect harc r1").view(None)
    assert view.outcome == preview.outcome == Outcome(1, Ending.GENERALS_LOST)
    assert (view.enemy.hand, view.enemy.deck) == (cards("men"), battle.army(2).deck)


def test_the_preview_of_a_muster_shows_no_drawn_card():
    battle = Battle("men", hands=("hmen pea", "men"))
    preview = battle.rules.preview(battle.view(), battle.parse("boost 1 hmen effect"))
    assert (preview.own.hand, preview.own.hand_size) == (cards("pea"), 3)


def test_gamble_answers_are_sealed_until_the_combat():
    battle = Battle(*TWO_GAMBLES).play("pass", "pass")
    battle.events.clear()
    battle.play("hold", seat=2).play("hold 2 roll 1")
    assert battle.events == [Sealed(2), Sealed(1)]
    assert battle.view(None).sealed is None
    played = [(event.seat, event.move.notation) for event in battle.fight(6, 1, 1).told(Played)]
    assert played == [(1, "roll 1 hold 2"), (2, "hold 3")]


@pytest.mark.parametrize(("quiet_rounds", "forced"), [(1, True), (2, False), ("never", False)])
def test_after_quiet_rounds_nobody_may_hold(quiet_rounds, forced):
    battle = Battle("lan+pea", "cav", hands=("", ""), quiet_rounds=quiet_rounds)
    battle.set(1, deck=()).set(2, deck=()).play("pass", "hold").fight()
    assert battle.told(RoundStarted) == [RoundStarted(2, 2, not forced)]
    assert battle.awaited == (() if forced else (1,))


def test_a_deployment_is_seen_by_its_owner_alone_until_both_are_in():
    battle = Battle(
        "men - cav arc axe", "pea pea - pea pea", ("pik gen", "men"), phase=Phase.DEPLOY
    )
    before = battle.view(1)
    battle.play("deploy 3 men", seat=2)
    assert battle.view(1) == replace(before, awaited=(1,))
    assert (battle.view(2).stack(2, "3"), battle.view(2).hand) == (cards("men"), ())
    preview = battle.rules.preview(battle.view(1), battle.parse("deploy 2 pik"))
    assert (preview.stack(1, "2"), preview.enemy) == (cards("pik"), before.enemy)
    battle.play("deploy 2 pik r2 gen")
    assert [event.seat for event in battle.told(Played)] == [1, 2]
    assert battle.army().table == table("men pik cav arc axe - gen")
    assert (battle.state.round, battle.awaited) == (2, (2,))


def test_a_short_hand_chooses_among_the_empty_lanes():
    form = Battle("men - - - cav pea", hands=("pik gen", ""), phase=Phase.DEPLOY).view().deployment
    assert (form.slots, form.required, form.lanes_to_fill) == (("2", "3", "4", "r2"), (), 2)


def test_orders_still_sealed_at_the_end_are_discarded():
    battle = Battle("men -", "pea -", hands=("pik", "men"), phase=Phase.DEPLOY).play("deploy 2 pik")
    ended = battle.rules.end(battle.state, Outcome(1, Reason.RESIGNATION))
    view = battle.rules.view(ended, 1)
    assert (view.sealed, view.stack(1, "2"), view.hand) == (None, (), cards("pik"))


@pytest.mark.parametrize(
    ("tables", "graveyards", "outcome"),
    [
        (("gen", "men"), ("gen", ""), Outcome(2, Ending.GENERALS_LOST)),
        (("men", "pea"), ("", "men " * 6), Outcome(1, Ending.ARMY_LOST)),
        (("men", "pea+gen"), ("", "men " * 6 + "gen"), Outcome(1, Ending.ARMY_LOST)),
        (("gen men", "men pea"), ("gen", "men " * 6), Outcome(None, Ending.BOTH_LOST)),
        (("men", "pea"), ("", ""), Outcome(1, Ending.ROUND_LIMIT)),
        (("men", "pea"), ("gen", ""), Outcome(2, Ending.ROUND_LIMIT)),
        (("men", "pea"), ("cap", ""), Outcome(None, Ending.ROUND_LIMIT)),
    ],
)
def test_endings(tables, graveyards, outcome):
    parameters = {"deck": {"men": 6, "pea": 1, "gen": 2, "cap": 1}, "generals_to_lose": 2}
    battle = Battle(*tables, ("", ""), graveyards, Phase.COMBAT, round_limit=1, **parameters)
    assert battle.fight().state.outcome == outcome
    assert battle.told(Drew) == []


def test_forecasts_give_exact_odds():
    lanes = Battle("lan arc slan men pea", "cav men+men men men arc").view().forecasts
    assert [lane.odds[0] for lane in lanes] == [Fraction(20, 201), Fraction(181, 201), 0.5, 0.5, 0]
    assert [lane.favoured for lane in lanes] == [2, 1, None, None, 2]
    # With a lead of three, 81 of the 216 throws win and 27 tie.
    (lane, *_) = Battle("men+men", "cav", gamble_adds_strength=True).view().forecasts
    assert lane.odds == (Fraction(81, 189), Fraction(108, 189))


def test_standing_orders_answer_only_their_own_kind_of_turn():
    battle = Battle(*TWO_GAMBLES)
    hold, stay = (battle.rules.standing_orders[name] for name in ("hold-gambles", "pass-round"))
    assert (hold.lapses, stay.lapses) == (False, True)
    assert (hold.choose(battle.view()), stay.choose(battle.view())) == (None, PASS)
    assert stay.choose(battle.view(2)) is None
    battle.play("pass", "pass")
    assert (hold.choose(battle.view()).notation, stay.choose(battle.view())) == ("hold 1 2", None)


@RULE_SETS
def test_no_card_appears_or_vanishes(rules):
    for seed in range(8):
        buried = Counter()
        for step in random_game(rules, seed):
            for army in step.state.armies:
                held = sum(army.table, army.hand + army.deck + army.graveyard)
                assert in_order(held) == rules.ruleset.cards
            for event in step.events:
                buried.update(sum(event.losses, ()) if isinstance(event, Clash) else ())
                buried.update(
                    [event.buried] if isinstance(event, EffectUsed) and event.buried else []
                )
        assert buried == Counter(sum((army.graveyard for army in step.state.armies), ()))


@RULE_SETS
def test_secrets_change_nothing_that_a_seat_sees(rules):
    random = Random(1)
    for step in random_game(rules, 1):
        for seat in () if step.state.outcome else (1, 2, None):
            twin = step.state
            for each in (1, 2):
                army = twin.army(each)
                kept = len(army.hand) if each == seat else 0
                hidden = [*army.hand[kept:], *army.deck]
                random.shuffle(hidden)
                hand = in_order([*army.hand[:kept], *hidden[len(army.deck) :]])
                twin = twin.with_army(each, hand=hand, deck=tuple(hidden[: len(army.deck)]))
                if each != seat and army.sealed:
                    twin = twin.with_army(each, sealed=Order(army.sealed.verb))
            assert rules.view(twin, seat) == rules.view(step.state, seat)


def test_the_list_of_moves_misses_none():
    rules = rules_of()
    slots = rules.ruleset.slots
    targets = [(), *combinations(slots, 1), *combinations(slots, 2)]
    every = [PASS, *(Order(Verb.SWAP, pair) for pair in combinations(slots, 2))]
    every += [Order(Verb.EFFECT, (), (card,), True, aim) for card, aim in product(Card, targets)]
    for verb, slot, card in product((Verb.BOOST, Verb.PLACE), slots, Card):
        every.append(Order(verb, (slot,), (card,)))
        every += [Order(verb, (slot,), (card,), True, aim) for aim in targets if card[0] == "h"]
    view = Battle("cav arc+pea men - hpik - pea", hands=("hcav harc hmen pea cav", "")).view()
    listed = rules.legal_moves(view)
    assert set(listed) == {order for order in every if not fault(view, order)}
    assert len(set(listed)) == len(listed) > 50
