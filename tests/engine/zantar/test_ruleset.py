import pytest

from engine.protocol import BadRuleSet
from engine.zantar.rules import load
from tests.support.zantar import LARGEST, SMALLEST, Battle, data_of, rules_of

DECK = data_of()["deck"]


def test_the_shipped_rule_sets():
    standard, quick = rules_of(), rules_of("zantar-quick")
    assert (len(standard.ruleset.cards), len(quick.ruleset.cards)) == (30, 22)
    differences = {key: value for key, value in quick.data.items() if standard.data[key] != value}
    assert differences.keys() - {"key", "name", "deck"} == {
        "moves_per_round",
        "swaps_per_round",
        "round_limit",
    }


def test_a_rule_set_that_gives_only_its_deck_is_the_standard_one():
    data = {key: data_of()[key] for key in ("key", "game", "name", "deck")}
    assert load(data).data == rules_of().data


@pytest.mark.parametrize("parameters", [SMALLEST, LARGEST, {"beats": {"men": [], "pea": ["gen"]}}])
def test_data_reads_back(parameters):
    rules = rules_of(**parameters)
    again = load(rules.data)
    assert (again.data, again.ruleset.beats) == (rules.data, rules.ruleset.beats)


def test_words_may_be_typed_loosely():
    loose = rules_of(swaps_per_round=" No  Limit", beats={"men": ["AXE", " pik"]})
    assert loose.data == rules_of().data


def test_corrected_strengths_and_balance_decide_clashes():
    battle = Battle("men pea", "pik arc", strengths={"pea": 5}, beats={"men": [], "pik": ["men"]})
    assert [lane.favoured for lane in battle.view().forecasts[:2]] == [2, 1]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"lanes": 8}, "lanes must be a whole number from 3 to 7, not 8"),
        ({"lanse": 5}, "lanse is not a parameter; did you mean lanes?"),
        (
            {"swaps_per_round": 0},
            'swaps_per_round must be a whole number from 1 to 5 or "no limit"',
        ),
        ({"quiet_rounds": True}, "quiet_rounds must be"),
        ({"deck": DECK | {"hmen": 2}}, "deck.hmen must be a whole number from 0 to 1"),
        ({"deck": DECK | {"pike": 2}}, "deck.pike is not a parameter; did you mean pik?"),
        ({"deck": DECK | {"pea": 76}}, "deck has 101 cards, but may have at most 100"),
        ({"deck": {"men": 5, "gen": 4}}, "deck has 9 cards, but"),
        ({"deck": DECK | {"gen": 3}}, "deck.gen must be at least generals_to_lose, 4"),
        ({"deck": {"gen": 6, "cap": 6}}, "neither a General nor Captives"),
        ({"deck": ["men"]}, "deck must be a table"),
        ({"strengths": {"men": 10}}, "strengths.men must be a whole number from 0 to 9"),
        ({"beats": {"pik": ["men"]}}, "beats.men and beats.pik name each other"),
        ({"beats": {"pik": ["pik"]}}, "no type can beat itself"),
        ({"beats": {"pik": "cav"}}, "beats.pik must be a list of card codes"),
        ({"beats": {"pik": [["cav"]]}}, "beats.pik must be a list of card codes"),
    ],
)
def test_a_wrong_parameter_is_named(parameters, message):
    with pytest.raises(BadRuleSet) as refusal:
        rules_of(**parameters)
    assert message in str(refusal.value)
