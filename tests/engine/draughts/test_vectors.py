import pytest

from engine.draughts.fen import read_fen
from engine.draughts.perft import Counting, perft
from engine.protocol import AmbiguousMove, IllegalMove, RuleError, UnreadableMove
from tests.support.draughts import VECTORS, Table, rules_of

SHALLOW = 30_000
PERFT = [
    *((v["rules"], v["fen"], v["counting"], v["nodes"]) for v in VECTORS["perft_published"]),
    *(
        (v["rules"], v["fen"], counting, v[counting])
        for v in VECTORS["perft_computed"]
        for counting in Counting
        if counting in v
    ),
]
REFUSALS = {"illegal": IllegalMove, "unreadable": UnreadableMove, "ambiguous": AmbiguousMove}


def result(table):
    outcome = table.rules.outcome(table.state)
    if outcome is None:
        return "ongoing"
    return "draw" if outcome.winner is None else f"{table.rules.colour(outcome.winner)} wins"


def huffable(table):
    def accepted(name):
        try:
            return table.parse(f"huff {name}").huffed == name
        except IllegalMove:
            return False

    return list(filter(accepted, table.rules.board.names.values()))


@pytest.mark.parametrize(("key", "fen", "counting", "nodes"), PERFT)
def test_perft(key, fen, counting, nodes):
    rules, expected = rules_of(key), [count for count in nodes if count < SHALLOW]
    position = read_fen(rules.board, fen)
    assert expected == [
        perft(rules.referee.generator, position, depth + 1, Counting(counting))
        for depth in range(len(expected))
    ]


@pytest.mark.parametrize("vector", VECTORS["table_positions"], ids=lambda v: v["name"])
def test_table_position(vector):
    table = Table("table", vector["fen"])
    assert sorted(table.legal) == sorted(vector["moves"])
    assert result(table) == vector.get("result", "ongoing")
    for move, fen in vector["after"].items():
        assert Table("table", vector["fen"], [move]).fen == fen
    for key, moves in vector.get("moves_under_other_rules", {}).items():
        assert sorted(Table(key, vector["fen"]).legal) == sorted(moves)


@pytest.mark.parametrize("vector", VECTORS["table_huff_moves"], ids=lambda v: v["fen"])
def test_moves_where_there_is_huffing(vector):
    assert sorted(Table("table-huff", vector["fen"]).legal) == sorted(vector["moves"])


@pytest.mark.parametrize("vector", VECTORS["huffing"] + VECTORS["draws"], ids=lambda v: v["name"])
def test_actions(vector):
    table = Table(vector["rules"], vector["fen"], vector["actions"])
    assert table.fen == vector["final_fen"]
    assert huffable(table) == vector["huffable"]
    assert table.view.quiet_plies == vector["quiet_plies"]
    assert result(table) == vector["result"]
    for action in vector.get("then_refused", []):
        with pytest.raises(RuleError):
            table.parse(action)


@pytest.mark.parametrize("vector", VECTORS["notation"], ids=lambda v: v["fen"][:30])
def test_notation(vector):
    table = Table(vector["rules"], vector["fen"])
    for typed, expected in vector["typed"].items():
        if expected in REFUSALS:
            with pytest.raises(REFUSALS[expected]):
                table.parse(typed)
        else:
            assert table.parse(typed).notation == expected
