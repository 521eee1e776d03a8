import re
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from club.present.presenter import presenter_of
from club.present.words import LOCALES, Language
from club.present.zantar.captions import caption
from club.present.zantar.wording import card_name, tell
from engine.protocol import RuleError
from engine.text import fold
from engine.zantar.cards import Card
from engine.zantar.events import Clash, Drew
from engine.zantar.orders import Order, Verb, deployment, gamble_answer
from engine.zantar.scanning import scan
from engine.zantar.state import Phase
from tests.support.zantar import LARGEST, ROOT, SMALLEST, Battle, cards, random_game, rules_of

EN, PL = Language.EN, Language.PL
NAMES = {1: "Ania", 2: "Tom"}
BOTH = pytest.mark.parametrize("language", Language)


def told(battle, language, kind=object):
    presenter = presenter_of(battle.rules)
    return [presenter.describe(event, NAMES, language) for event in battle.told(kind)]


def lines_of(sections):
    return [line for section in sections for line in (section.title, *section.lines)]


def briefed(battle, language=EN):
    return presenter_of(battle.rules).briefing(battle.view(), language)


def catalogue_keys(language):
    text = (LOCALES / language / "zantar.ftl").read_text(encoding="utf-8")
    return re.findall(r"^zantar-([\w-]+) =", text, re.MULTILINE)


def test_both_catalogues_have_the_same_messages():
    assert catalogue_keys(EN) == catalogue_keys(PL)


def test_every_refusal_in_the_engine_has_words():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "engine/zantar").glob("*.py"))
    reasons = set(re.findall(r'(?:Move|BadOpening)\(\s*"([a-z-]+)"', source))
    assert len(reasons) > 25
    assert {f"refusal-{reason}" for reason in reasons} <= set(catalogue_keys(PL))


@BOTH
@pytest.mark.parametrize("case", ["", "-genitive", "-accusative", "-instrumental"])
def test_every_name_that_we_print_can_be_typed_back(language, case):
    for card in Card:
        (token,) = scan(fold(tell(language, f"card{case}", card=card)))
        assert token.meaning.cards == (card,)


def test_combat_is_told_with_its_dice():
    battle = Battle("men+men axe", "cav+pea men+pea", hands=("pea", "pea"))
    battle.play("pass", "pass", "roll").fight(4, 2, 2, 6, 5, 2)
    assert told(battle, EN, Clash)[0] == (
        "Lane 1: Ania – Men-at-arms + Men-at-arms (strength 6); Tom – Cavalry + Peasants "
        "(strength 4). A gamble: Ania rolls. Dice: Ania 4, Tom 2 + 2 = 4 – a tie; again: Ania 6, "
        "Tom 5 + 2 = 7. So Tom wins. The Peasants who boosted the winner are buried too."
    )
    assert told(battle, PL, Clash)[1] == (
        "Linia 2: Ania – Topornicy (siła 4); Tom – Zbrojni + Chłopi (siła 4). Dzięki balansowi "
        "wygrywa Tom. Chłopi doładowujący zwycięską jednostkę też giną."
    )


def test_polish_cases():
    battle = Battle("cav", "men - - - - cav", hands=("cav harc", "men"))
    battle.play("boost 1 cav", "pass", "place 2 harc effect r1")
    assert told(battle, PL) == [
        "Ruch: Ania doładowuje linię 1 Konnicą.",
        "Ruch: Tom pasuje.",
        "Ruch: Ania kładzie Bohatera Łuczników na miejscu 2.",
        "Salwa: Ania posyła na Cmentarz Konnicę z wrogiego miejsca r1.",
    ]


@pytest.mark.parametrize(("count", "words"), [(1, "kartę"), (4, "4 karty"), (5, "5 kart")])
def test_polish_plurals(count, words):
    line = presenter_of(rules_of()).describe(Drew(2, "refill", count, None), NAMES, PL)
    assert line == f"Uzupełnienie: Tom dobiera {words}."


def test_a_briefing_for_a_move():
    battle = Battle("axe lan", "men cav", ("pea pea", "men"), ("gen", ""), swaps_per_round=1)
    briefing = briefed(battle.set(passed=True))
    assert {
        "Peasants (pea) ×2, strength 1",
        "Lane 2: Lancers (strength 4) against Cavalry (strength 3) – your gamble; if the dice are "
        "thrown, you win 10% of the time.",
        "Men-at-arms beat Axemen.",
        "Swaps you may still make this round: 1.",
        "The opponent has just passed, so a pass of yours starts the combat.",
        "Generals lost: you 1, the opponent 0 (losing 4 loses the game).",
    } <= set(lines_of(briefing.sections))
    assert "Lancers beat" not in str(briefing)
    assert [group.moves[0].split()[0] for group in briefing.options] == ["boost", "swap", "pass"]
    assert "“swap 1 2”" in briefing.question


def test_a_briefing_for_a_deployment_has_a_line_to_edit():
    battle = Battle("men - cav arc axe", "men cav", ("gen pik lan", ""), phase=Phase.DEPLOY)
    briefing = briefed(battle)
    assert briefing.draft == "deploy 2 pik r1 lan"
    assert "lane 2 must be filled, r1 and r2 may be filled" in briefing.question


def test_the_rules_follow_the_parameters():
    standard, small, large = (
        " ".join(lines_of(presenter_of(rules_of(**parameters)).rules_text(EN)))
        for parameters in ({}, SMALLEST, LARGEST)
    )
    for phrase in ("has 5 lanes", "wins 10% of the time", "Skirmish:", "After a round with no"):
        assert phrase in standard
    for phrase in ("has 3 lanes", "has one move", "always costs a move", "draws a card."):
        assert phrase in small
    for phrase in ("Skirmish:", "nobody may hold", "Pikemen (pik)", "also has"):
        assert phrase not in small
    for phrase in ("swap only 5 times", "adds its unit's strength", "has 8 Generals"):
        assert phrase in large


def test_the_diagram_is_seen_from_the_viewer_s_side():
    battle = Battle("pik+hpik slan - - - gen", "cav pea", hands=("pea", "men")).set(
        1, spent=cards("hpik")
    )
    rows = presenter_of(battle.rules).diagram(battle.view(2), EN).splitlines()
    assert rows[3:8] == [
        "1  Cavalry         < Pikemen",
        "   (strength 3)    | +Pikemen Hero*",
        "                   | (strength 4)",
        "2  Peasants        = Lancers",
        "   (strength 1)    |  Skirmisher",
    ]
    assert rows[-1] == "In hand (You): Men-at-arms."


@BOTH
@pytest.mark.parametrize("parameters", [{}, SMALLEST, LARGEST], ids=["standard", "small", "large"])
def test_our_lines_fit_a_phone_and_cannot_be_mistaken_for_orders(parameters, language):
    rules = rules_of(**parameters | {"round_limit": 4})
    presenter = presenter_of(rules)
    lines = {presenter.introduction(language), *lines_of(presenter.rules_text(language))}
    for step in random_game(rules, 2):
        told = [presenter.describe(event, NAMES, language) for event in step.events]
        assert not any(line.startswith(("Ania", "Tom")) for line in told)
        lines.update(told)
        for seat in rules.awaited(step.state):
            view = rules.view(step.state, seat)
            rows = presenter.diagram(view, language).splitlines()
            assert max(map(len, rows)) <= 36
            briefing = presenter.briefing(view, language)
            lines.update(rows, lines_of(briefing.sections), briefing.lesson, [briefing.question])
            lines.update(group.title for group in briefing.options)
    names = "|".join(card_name(card, language) for card in Card)
    for line in lines:
        assert not line.startswith(">")
        assert "„" in line or not re.search(rf"({names}) +\(?\d", line)
        for sentence in re.split(r"[.!?]", fold(line)):
            with pytest.raises(RuleError, match=r"no-verb|unknown-word|one-order"):
                rules.parse_move(view, sentence)


def drawn(rules, view):
    return Image.open(BytesIO(presenter_of(rules).picture(view, PL))).convert("RGB")


def test_the_picture_marks_the_last_move_on_the_mover_s_side():
    battle = Battle().play("swap 2 4")
    for seat, below in ((1, True), (2, False)):
        view = battle.view(seat)
        unmarked = replace(view, armies=tuple(replace(army, marked=()) for army in view.armies))
        marks = ImageChops.difference(drawn(battle.rules, view), drawn(battle.rules, unmarked))
        left, top, right, _ = marks.getbbox()
        assert (left // 124, right // 124) == (1, 4)
        assert (top > 380) == below


def test_the_picture_grows_with_the_table_and_stays_small():
    tall = "men+pea+pea+pea+gen+hmen+men " + "lan+slan " * 6 + "cap " * 4
    battle = Battle(tall, tall, hands=(" ".join(Card), ""), **LARGEST)
    assert drawn(battle.rules, battle.view()).size == (888, 1150)
    battle = Battle(hands=("pea gen lan", "men"))
    assert len(presenter_of(battle.rules).picture(battle.view(), PL)) < 50_000


@pytest.mark.parametrize(
    ("order", "english", "polish"),
    [
        (
            Order(Verb.BOOST, ("2",), (Card("hcav"),), effect=True, targets=("1", "4")),
            "Boost lane 2 with Cavalry Hero. Flank: exchange lanes 1 and 4.",
            "Doładuj linię 2 Bohaterem Konnicy. Oskrzydlenie: zamień linie 1 i 4.",
        ),
        (
            gamble_answer(["1", "2"], ["5"]),
            "Roll in lanes 1 and 2. Hold in lane 5.",
            "Rzuć kośćmi w liniach 1 i 2. Stój w linii 5.",
        ),
        (
            deployment([("3", Card("cav"))]),
            "Deploy in secret: 3 – Cavalry.",
            "Rozłóż w tajemnicy: 3 – Konnica.",
        ),
    ],
)
def test_an_order_is_captioned_as_something_to_do(order, english, polish):
    assert (caption(order, EN), caption(order, PL)) == (english, polish)
