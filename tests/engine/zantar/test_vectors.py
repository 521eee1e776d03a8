"""Every worked example in tests/data/zantar-clashes.json."""

import json

import pytest

from engine.protocol import IllegalMove
from engine.zantar.cards import Card
from engine.zantar.events import Clash, RanksClosed
from engine.zantar.state import Phase
from tests.support.zantar import ROOT, Battle, table

VECTORS = json.loads((ROOT / "tests/data/zantar-clashes.json").read_text(encoding="utf-8"))
SLOTS = ["1", "2", "3", "4", "5", "r1", "r2"]
SEAT = {"p1": 1, "p2": 2, None: None}


def vectors(group):
    return pytest.mark.parametrize("vector", VECTORS[group], ids=lambda vector: vector["id"])


def written(stacks):
    return " ".join("+".join(stack) or "-" for stack in stacks)


def with_stacks(stacks):
    return written(stacks.get(slot, []) for slot in SLOTS)


def test_no_group_of_vectors_goes_untested():
    assert set(VECTORS) == {"conventions"} | {
        name.removeprefix("test_") for name in globals() if name.removeprefix("test_") in VECTORS
    }


@vectors("boosts")
def test_boosts(vector):
    battle = Battle(with_stacks({vector["slot"]: vector["stack"]}), hands=(vector["card"], "men"))
    order, expected = f"boost {vector['slot']} {vector['card']}", vector["expect"]
    listed = [move.notation for move in battle.rules.legal_moves(battle.view())]
    assert (order in listed) == expected["legal"]
    if not expected["legal"]:
        with pytest.raises(IllegalMove):
            battle.play(order)
        return
    view = battle.play(order).view()
    assert list(view.stack(1, "1")) == expected["stack"]
    assert view.forecasts[0].strengths[0] == expected["strength"]


@vectors("swaps")
def test_swaps(vector):
    battle = Battle(with_stacks(dict(zip(vector["slots"], vector["stacks"], strict=True))))
    order, expected = f"swap {' '.join(vector['slots'])}", vector["expect"]
    listed = [move.notation for move in battle.rules.legal_moves(battle.view())]
    assert (order in listed) == expected["legal"]
    if not expected["legal"]:
        with pytest.raises(IllegalMove):
            battle.play(order)
        return
    view = battle.play(order).view()
    assert [list(view.stack(1, slot)) for slot in vector["slots"]] == expected["stacks"]


@vectors("hero_moves")
def test_hero_moves(vector):
    expected, moves = vector["expect"], vector["moves_left"]
    hero = expected["stack"][-1]
    battle = Battle(
        written([vector["stack"]]), hands=("" if hero in vector["stack"] else hero, "men")
    )
    battle.set(1, moves_left=moves["mover"]).set(2, moves_left=moves["opponent"])
    mover, opponent = battle.play(vector["move"]).state.armies
    assert list(mover.table[0]) == expected["stack"]
    assert (hero in mover.spent) == expected["spent"]
    assert {"mover": mover.moves_left, "opponent": opponent.moves_left} == expected["moves_left"]


@vectors("clashes")
def test_clashes(vector):
    expected, adds = vector["expect"], vector.get("gamble_adds_strength", False)
    tables = written([vector["p1"]]), written([vector["p2"]])
    battle = Battle(*tables, hands=("pea", "pea"), gamble_adds_strength=adds)
    battle.set(quiet=int(vector["decision"] == "forced")).play("pass", "pass")
    assert battle.view().forecasts[0].kind == expected["kind"]
    assert battle.awaited == ((SEAT[expected["decider"]],) if expected["decider"] else ())
    if battle.awaited:
        battle.play(vector["decision"])
    battle.fight(*vector["dice"])
    for name in ("p1", "p2"):
        assert list(battle.army(SEAT[name]).table[0]) == expected[name]
        assert list(battle.army(SEAT[name]).graveyard) == expected["graveyard"][name]
    if expected["kind"] == "empty":
        assert battle.told(Clash) == []
        return
    (clash,) = battle.told(Clash)
    assert (clash.kind, clash.decision) == (expected["kind"], vector["decision"])
    assert (clash.decider, clash.winner) == (SEAT[expected["decider"]], SEAT[expected["winner"]])
    assert [die for throw in clash.throws for dice in throw for die in dice] == vector["dice"]
    assert [list(losses) for losses in clash.losses] == list(expected["graveyard"].values())


@vectors("rounds")
def test_rounds(vector):
    battle = Battle(written(vector["p1"]), written(vector["p2"]), hands=("pea", "pea"))
    answer = " ".join(f"{word} {lane}" for lane, word in vector["decisions"].items())
    battle.play("pass", "pass", answer).fight(*vector["dice"])
    for name, expected in vector["expect"].items():
        army = battle.army(SEAT[name])
        assert [list(stack) for stack in army.table[:5]] == expected["lanes"]
        assert list(army.graveyard) == expected["graveyard"]
        assert len(army.hand) - 1 == expected["draw"]


@vectors("refills")
def test_refills(vector):
    # Each lost slot has two cards in it, since slots count and cards do not.
    battle = Battle(
        "pea+pea " * vector["slots_lost"], "men men men", ("cap", ""), phase=Phase.COMBAT
    )
    battle.set(1, deck=(Card.CAVALRY,) * vector["deck"]).fight()
    assert battle.army().hand.count(Card.CAVALRY) == vector["expect"]["draw"]
    assert len(battle.army().deck) == vector["deck"] - vector["expect"]["draw"]


@vectors("close_ranks")
def test_close_ranks(vector):
    battle = Battle(written(vector["table"]), "men men men pik pik pik -", phase=Phase.DEPLOY)
    battle.play("deploy none")
    assert battle.army().table == table(written(vector["expect"]))
    assert len(battle.told(RanksClosed)) == (vector["table"] != vector["expect"])
