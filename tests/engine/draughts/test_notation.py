from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.protocol import RuleError
from engine.text import fold
from tests.support.draughts import Table, rules_of

SCRAPS = ["c3", "d4", "e5", "g7", "b4", "a9", "22", "huff", *"0-x:.! ٣²"]


def found(key, sentence):
    sentence = fold(sentence)
    return [sentence[start:end] for start, end in rules_of(key).find_moves(sentence)]


@pytest.mark.parametrize(
    "typed", ["12) c3-d4", "c3 to d4", "C3 na D4", "c3->d4", "c3 → d4", "1… c3−d4.", "c3*d4"]
)
def test_more_spellings(typed):
    assert Table("table", "W:Wc3:Bh8").parse(typed).notation == "c3-d4"
    assert len(found("table", typed)) == 1


@pytest.mark.parametrize(
    ("key", "sentence", "moves"),
    [
        ("table", "I play C3 – D4, good luck", ["c3 - d4"]),
        ("table", "c3-d4 or maybe e3xg5xe7", ["c3-d4", "e3xg5xe7"]),
        ("table", "c3-d4 e3-f4", ["c3-d4", "e3-f4"]),
        ("table", "gram c3 e5 g7", ["c3 e5 g7"]),
        ("table", "a2-a9", ["a2-a9"]),
        ("table", "my move is 22-18", ["22-18"]),
        ("table-huff", "huff c3 b8-a7", ["huff c3", "b8-a7"]),
        ("table-huff", "Zdmuchuję c3 i gram b8a7", ["zdmuchuje c3", "b8a7"]),
        ("table-huff", "huff 22, 1-5", ["huff 22", "1-5"]),
        ("english", "my move is 11 15", ["11 15"]),
        ("english", "gram 09-13, powodzenia", ["09-13"]),
        ("international", "I play 26x17x10", ["26x17x10"]),
        ("international", "gram 28:19", ["28:19"]),
        ("international", "23x23", ["23x23"]),
        ("international", "32-51", ["32-51"]),
        ("international", "32-23", ["32-23"]),
    ],
)
def test_moves_are_found(key, sentence, moves):
    assert found(key, sentence) == moves


@pytest.mark.parametrize("key", ["table", "english", "international"])
@pytest.mark.parametrize(
    "chat",
    [
        "see you on 2026-12-25",
        "25-12-26",
        "urlop 10-14.07",
        "12/10-14",
        "back at 14:23",
        "będę o 10:15",
        "it is 10:30 here",
        "10:19 pm",
        "call 600-123-456",
        "+48 22 18 45 67",
        "22 18 45 67",
        "tel 22-181-14",
        "I lead 2-1 now",
        "2-0",
        "the 10x10 board beats 8x8",
        "zabieram się do roboty",
        "a4 paper",
        "commit a1b2c3d4ffe",
        "11-15% of games",
    ],
)
def test_chat_is_not_a_move(key, chat):
    assert found(key, chat) == []


@pytest.mark.parametrize("unit", ["a1", "1 ", "1-", "a1- ", "1", " ", "huff ", "1.", "1x1 , "])
def test_a_long_run_is_scanned_once(unit):
    # Quadratic time would pass the suite's timeout.
    spans = rules_of("table").find_moves(unit * (200_000 // len(unit)) + "z")
    assert all(start < end for start, end in spans)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS)))
def test_any_text_is_a_legal_move_or_a_refusal(words):
    for key in ("table", "table-huff", "brazilian"):
        table = Table(key, "W:Wc3,Kg1:Bd4,f6")
        with suppress(RuleError):
            assert table.parse("".join(words)).notation in table.legal
