from random import Random

import pytest

from club.present.presenter import presenter_of
from club.present.words import Language
from engine.protocol import AmbiguousMove, IllegalMove, RuleError, UnreadableMove
from engine.text import fold
from engine.zantar.state import Phase
from engine.zantar.vocabulary import LEXICON
from tests.support.zantar import Battle, cards, rules_of

RULES = rules_of()
POSITIONS = {
    "moves": Battle("men pik arc axe cav hmen -", hands=("pea men hpik hcav harc", "")),
    "twins": Battle("pea gen men men+pea - pea hcav", hands=("pea gen", "")),
    "odd": Battle("cap hpik hmen harc hcav - cap", "men - - - - - gen", hands=("pea saxe", "")).set(
        1, spent=cards("hpik"), deck=()
    ),
    "strict": Battle("pik men", hands=("hpik", ""), effect_with_play=False, swaps_per_round=1).set(
        1, swaps_made=1
    ),
    "gamble": Battle("men lan pea pal axe", "men cav pea pik men", phase=Phase.GAMBLE),
    "deploy": Battle("- men pik - arc", hands=("cav pea gen hmen slan", ""), phase=Phase.DEPLOY),
    "reserves": Battle("men men pik pik arc", hands=("cav", ""), phase=Phase.DEPLOY),
}


def found(text):
    text = fold(text)
    return [text[start:end] for start, end in RULES.find_moves(text)]


ORDERS = [
    ("moves", "BOOST  3: Peasants", "boost 3 pea"),
    ("moves", "Doładuj Chłopi 3", "boost 3 pea"),
    ("moves", "doladuj 3 chlopami", "boost 3 pea"),
    ("moves", "boost 3 Peasants (pea)", "boost 3 pea"),
    ("moves", "boost3pea", "boost 3 pea"),
    ("moves", "boost my Archers in lane 3 with Peasants", "boost 3 pea"),
    ("moves", "Doładowuję jednostkę Zbrojnych jednostką Chłopów", "boost 1 pea"),
    ("moves", "Doładowuję Zbrojnych Zbrojnymi", "boost 1 men"),
    ("moves", "boost 1 men-at-arms", "boost 1 men"),
    ("moves", "boost 2 pikemen hero", "boost 2 hpik"),
    ("moves", "boost 2 hero", "boost 2 hpik"),
    ("moves", "boost pikemen hero", "boost 2 hpik"),
    ("moves", "Doładowuję Konnicę Bohaterem", "boost 5 hcav"),
    (
        "moves",
        "Doładowuję Pikinierów Bohaterem Pikinierów i używam jego efektu",
        "boost 2 hpik effect",
    ),
    ("moves", "boost 2 with the Pikemen Hero and use his effect", "boost 2 hpik effect"),
    ("moves", "boost 5 hcav effect 4 1", "boost 5 hcav effect 1 4"),
    ("moves", "boost 5 hero, flank 1 and 4", "boost 5 hcav effect 1 4"),
    ("moves", "Zamieniam Łuczników i Toporników miejscami", "swap 3 4"),
    ("moves", "Zamieniam Konnicę z Bohaterem Zbrojnych z Posiłków", "swap 5 r1"),
    ("moves", "zamień P1 – 2", "swap 2 r1"),
    ("moves", "swap lane 2 with reinforcement slot 1", "swap 2 r1"),
    ("moves", "swap 5<->2", "swap 2 5"),
    ("moves", "połóż Bohater Łuczników p2 efekt p1", "place r2 harc effect r1"),
    ("moves", "Kładę Bohatera Konnicy w Posiłkach", "place r2 hcav"),
    ("moves", "place r2 harc and volley the enemy General", "place r2 harc effect r1"),
    ("moves", "Używam efektu Bohatera Zbrojnych", "effect hmen"),
    ("moves", "use the Men-at-arms Hero's effect", "effect hmen"),
    ("moves", "effect hero", "effect hmen"),
    ("moves", "muster", "effect hmen"),
    ("moves", "Pasuję", "pass"),
    ("moves", "pass this move", "pass"),
    ("twins", "boost peasants with general", "boost 1 gen"),
    ("twins", "Doładowuję Chłopami Generała", "boost 2 pea"),
    ("twins", "swap men gen", "swap 2 3"),  # the other Men-at-arms are boosted
    ("twins", "swap general with peasants in r1", "swap 2 r1"),
    ("twins", "effect hcav 3 4", "effect hcav 3 4"),
    ("gamble", "hold", "hold 2 4 5"),
    ("gamble", "Rzucam wszędzie", "roll 2 4 5"),
    ("gamble", "stój 5,4 rzuć 2", "roll 2 hold 4 5"),
    ("gamble", "roll 2\nhold 4\nhold 5", "roll 2 hold 4 5"),
    ("gamble", "roll with the Lancers and hold the rest", "roll 2 hold 4 5"),
    ("deploy", "deploy r2=gen; 4=pea; 1=cav", "deploy 1 cav 4 pea r2 gen"),
    ("deploy", "Rozłóż:\n1 Konnica\n4 Harcownik\np1 Bohater", "deploy 1 cav 4 slan r1 hmen"),
    ("deploy", "Rozkładam Konnicę na 1 i Chłopów na 4", "deploy 1 cav 4 pea"),
    ("deploy", "deploy 1 cav\ndeploy 4 pea", "deploy 1 cav 4 pea"),
    ("reserves", "deploy none", "deploy none"),
    ("reserves", "rozłóż nic", "deploy none"),
]


@pytest.mark.parametrize(("position", "text", "notation"), ORDERS)
def test_orders_as_people_write_them(position, text, notation):
    assert POSITIONS[position].parse(text).notation == notation
    assert found(text) == [fold(text)]


REFUSALS = [
    ("moves", "", UnreadableMove, "no-verb"),
    ("moves", "do not pass", UnreadableMove, "no-verb"),
    ("moves", "pass " * 300, UnreadableMove, "too-long"),
    ("moves", "boost 3 dragons", UnreadableMove, "unknown-word"),
    ("moves", "boost 3 pea?", UnreadableMove, "unknown-word"),
    ("moves", "swap 1 2 boost 3 pea", UnreadableMove, "one-order"),
    ("moves", "boost 3", UnreadableMove, "shape-boost"),
    ("moves", "boost 2 hpik flank", UnreadableMove, "shape-boost"),
    ("moves", "swap 1 2 3", UnreadableMove, "shape-swap"),
    ("moves", "swap enemy 1 2", UnreadableMove, "shape-swap"),
    ("moves", "place r2", UnreadableMove, "shape-place"),
    ("moves", "effect", UnreadableMove, "shape-effect"),
    ("moves", "pass 2", UnreadableMove, "shape-pass"),
    ("gamble", "hold none", UnreadableMove, "shape-gamble"),
    ("deploy", "deploy 1 4 cav pea", UnreadableMove, "shape-deploy"),
    ("moves", "place r2 hero", AmbiguousMove, "ambiguous"),
    ("twins", "boost pea gen", AmbiguousMove, "ambiguous"),
    ("twins", "zamień Chłopów z Generałem", AmbiguousMove, "ambiguous"),
    ("moves", "hold", IllegalMove, "time-for-moves"),
    ("gamble", "pass", IllegalMove, "time-for-gamble"),
    ("deploy", "place 1 hmen", IllegalMove, "time-for-deploy"),
    ("moves", "swap 1 6", IllegalMove, "no-such-slot"),
    ("moves", "swap 1 lancers", IllegalMove, "no-such-unit"),
    ("moves", "boost 1 gen", IllegalMove, "not-in-hand"),
    ("moves", "boost peasants with men", IllegalMove, "no-such-unit"),
    ("moves", "boost r1 pea", IllegalMove, "boost-reinforcements"),
    ("moves", "boost 2 men", IllegalMove, "boost-mismatch"),
    ("odd", "boost 1 pea", IllegalMove, "boost-captives"),
    ("twins", "boost 5 pea", IllegalMove, "slot-empty"),
    ("moves", "place r2 pea", IllegalMove, "place-not-hero"),
    ("moves", "place 1 hpik", IllegalMove, "slot-taken"),
    ("moves", "swap 2 2", IllegalMove, "slot-twice"),
    ("twins", "swap r1 r2", IllegalMove, "swap-reinforcements"),
    ("twins", "swap 1 4", IllegalMove, "swap-boosted"),
    ("twins", "swap 1 r1", IllegalMove, "same-cards"),
    ("strict", "swap 1 2", IllegalMove, "swap-limit"),
    ("strict", "boost 1 hpik effect", IllegalMove, "effect-is-a-move"),
    ("moves", "boost 1 pea effect", IllegalMove, "effect-not-hero"),
    ("moves", "effect hpik", IllegalMove, "hero-absent"),
    ("moves", "effect hmen 2", IllegalMove, "effect-no-targets"),
    ("odd", "effect hpik", IllegalMove, "hero-spent"),
    ("odd", "effect hmen", IllegalMove, "muster-empty-deck"),
    ("odd", "effect hcav 1 r2", IllegalMove, "flank-targets"),
    ("twins", "effect hcav 1 5", IllegalMove, "slot-empty"),
    ("odd", "effect harc 1", IllegalMove, "volley-target"),
    ("odd", "effect harc r1", IllegalMove, "volley-empty"),
    ("gamble", "roll 1", IllegalMove, "not-a-gamble"),
    ("gamble", "roll 2", IllegalMove, "gamble-unanswered"),
    ("gamble", "roll 2 hold", IllegalMove, "slot-twice"),
    ("deploy", "deploy 1 cav r1 pea", IllegalMove, "lanes-first"),
    ("deploy", "deploy none", IllegalMove, "lanes-first"),
    ("deploy", "deploy 1 cav 4 cav", IllegalMove, "too-few-in-hand"),
    ("deploy", "deploy 1 cav 1 pea", IllegalMove, "slot-twice"),
    ("deploy", "deploy 1 cav 2 pea", IllegalMove, "slot-taken"),
]


@pytest.mark.parametrize(
    ("position", "text", "kind", "reason"), REFUSALS, ids=[text[:30] for _, text, *_ in REFUSALS]
)
def test_refusals_say_why_and_suggest_legal_orders(position, text, kind, reason):
    battle = POSITIONS[position]
    with pytest.raises(kind) as refusal:
        battle.parse(text)
    assert refusal.value.reason == reason
    assert refusal.value.suggestions
    for suggestion in refusal.value.suggestions:
        assert battle.parse(suggestion).notation == suggestion
    english, polish = (presenter_of(RULES).refusal(refusal.value, each) for each in Language)
    assert english != polish


def test_an_ambiguous_order_suggests_its_readings():
    with pytest.raises(AmbiguousMove) as refusal:
        POSITIONS["twins"].parse("swap peasants general")
    assert refusal.value.suggestions == ("swap 1 2", "swap 2 r1")


def test_a_seat_that_is_not_awaited_is_refused():
    with pytest.raises(IllegalMove, match="not-awaited"):
        POSITIONS["moves"].parse("pass", seat=2)


@pytest.mark.parametrize(
    ("sentence", "orders"),
    [
        ("I'll swap 2 and 5, good luck", ["swap 2 and 5"]),
        ("do not swap 2 5 if you can", ["swap 2 5"]),
        ("nie zamieniam 2 i 5", ["zamieniam 2 i 5"]),
        ("boost 3 pea or maybe 4", ["boost 3 pea"]),
        ("boost 1 hpik without effect", ["boost 1 hpik"]),
        ("swap 1 2 and boost 3 pea", ["swap 1 2", "boost 3 pea"]),
        ("swap 1 2 and pass", ["swap 1 2", "pass"]),
        ("Hi Anna, I pass :)", ["pass"]),
        ("mój ruch to pas, powodzenia", ["pas"]),
        ("or maybe pass", ["pass"]),
        ("deploy 1 cav\ngen to reinforcements as well", ["deploy 1 cav\ngen to reinforcements"]),
        ("Swap 1 2. My cavalry is coming!", ["swap 1 2"]),
        ("Boost 2 pikemen. Hero of the day, that one", ["boost 2 pikemen"]),
        ("Boost 1 hpik. Use his effect right away", ["boost 1 hpik. use his effect"]),
        ("Deploy 1. cav 4. pea", ["deploy 1. cav 4. pea"]),
        ("roll 2 hold 4\nSent from my phone", ["roll 2 hold 4"]),
        ("hold\n+48 600 100 200", ["hold"]),
        ("deploy 1 cav\nGeneral Manager, Acme", ["deploy 1 cav"]),
        ("deploy 1 cav\n4 pea, good luck", ["deploy 1 cav\n4 pea"]),
        # Each of these would be legal without its last line, so that line must not pass for chat.
        ("boost 1 hpik\neffect", ["boost 1 hpik", "effect"]),
        ("boost 1 hpik\nwith effect", ["boost 1 hpik", "effect"]),
        ("boost 1 hpik\nz efektem", ["boost 1 hpik", "efektem"]),
        ("deploy 1 cav\nand also\nr2 gen", ["deploy 1 cav", "r2 gen"]),
        ("deploy 1 cav\nand also r2 gen", ["deploy 1 cav", "r2 gen"]),
        ("oh, and the General in r2 too", ["general in r2"]),
    ],
)
def test_finding_orders_in_a_sentence(sentence, orders):
    assert found(sentence) == orders


@pytest.mark.parametrize(
    "chat",
    [
        "Hold on",
        "hold on, let me think",
        "Please pass my regards to Ola",
        "pass it on",
        "I pass by your house daily",
        "you should have let that pass",
        "You agree to hold the sender harmless and not to use, copy or pass on this message",
        "This e-mail has no legal effect",
        "in effect, I am on a roll",
        "the call is on hold",
        "we hold 2 meetings a week",
        "what a place",
        "Your General in r1 looks worried",
        "pass this round",
        "zapnij pas",
        "stoję w korku",
        "Efekt jest świetny",
    ],
)
def test_ordinary_talk_is_not_an_order(chat):
    assert found(chat) == []


def test_any_jumble_of_words_is_read_or_refused():
    random = Random(1)
    words = [" ".join(phrase) for phrase in LEXICON if len(phrase) == 1]
    common = ["1", "2", "4", "r1", "r2", "9", "pea", "hero", "hcav", "effect", "\n", "(", "²", "?"]
    verbs = ["boost", "swap", "place", "effect", "roll", "hold", "deploy", "with", "("]
    accepted = 0
    for _ in range(4000):
        rest = (
            random.choice(random.choice([words, common, common]))
            for _ in range(random.randrange(6))
        )
        text, battle = " ".join([random.choice(verbs), *rest]), random.choice([*POSITIONS.values()])
        spans = RULES.find_moves(fold(text))
        edges = [edge for span in spans for edge in span]
        assert edges == sorted(edges)
        try:
            order = battle.parse(text)
        except RuleError as error:
            presenter_of(RULES).refusal(error, Language.PL)  # raises if it has no words
        else:
            accepted += 1
            assert battle.parse(order.notation) == order
    assert accepted > 20
