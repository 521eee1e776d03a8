from random import Random

import pytest

from engine.protocol import Level
from tests.support.draughts import KEYS, Table


def choice(table, level=Level.HARD, seed=0):
    return table.rules.choose_move(table.view, level, Random(seed)).notation


def winner(key, players, seed):
    table, random = Table(key), Random(seed)
    while not table.state.outcome:
        level = players[table.view.to_move - 1]
        move = choice(table, level, random.random()) if level else random.choice(table.legal)
        table.play(move)
    return table.state.outcome.winner


@pytest.mark.parametrize("key", KEYS)
def test_it_beats_random_play_from_either_seat(key):
    assert winner(key, (Level.MEDIUM, None), 1) == 1
    assert winner(key, (None, Level.MEDIUM), 2) == 2


def test_it_gives_three_pieces_to_win():
    table = Table("international", "W:W20,28,29,30,48:B8,9,10,18,37")
    assert choice(table) == "48-42"


@pytest.mark.parametrize("level", Level)
def test_it_huffs_and_commits_no_offence(level):
    table = Table("table-huff", "W:Wc3,g1:Bb8,d4")
    assert choice(table, level) == "c3xe5"
    assert choice(table.play("g1-h2"), level) == "huff c3"


@pytest.mark.parametrize("level", Level)
def test_it_makes_no_huff_that_strands_it(level):
    assert choice(Table("table-huff", "W:WKa3,e1,e3:Bd2", ["a3-c1"]), level) != "huff e3"


def test_its_play_follows_the_seed():
    table = Table("table")
    assert choice(table, seed=5) == choice(table, seed=5)
    assert len({choice(table, Level.MEDIUM, seed) for seed in range(10)}) > 2
