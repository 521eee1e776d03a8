"""A client of draughts needs no rules."""

from tests.support.api import ERRORS
from tests.support.club import snapshot, start_game

FEN = "position { ... on DraughtsPosition { fen } }"
MOVE = "notation ... on DraughtsMove { path victims crowns huffed }"
LINE = f"""query ($id: ID!, $moves: [String!]!) {{ previewLine(gameId: $id, moves: $moves) {{
  moves {{ notation }} seatToMove {{ number }} legalMoves {{ notation }} outcome {{ reason }}
  {ERRORS}
}} }}"""


async def test_the_board_and_its_moves_are_described(club, ala, bob, as_ala):
    game = await start_game(club, ala, bob, start_position="W:Wb4:Bc5,e7,Kh2")
    board = "size viewerColour squares { name file rank } pieces { square colour isKing }"
    seen = await as_ala.game(
        game,
        f"position {{ ... on DraughtsPosition {{ {board} }} }} "
        f"viewerTurn {{ listsEveryMove legalMoves {{ {MOVE} }} }}",
    )
    position = seen["position"]
    assert (position["size"], position["viewerColour"], len(position["squares"])) == (
        8,
        "WHITE",
        32,
    )
    assert {"name": "b4", "file": 1, "rank": 3} in position["squares"]
    assert {"square": "h2", "colour": "BLACK", "isKing": True} in position["pieces"]
    move = {"path": ["b4", "d6", "f8"], "victims": ["c5", "e7"], "crowns": True, "huffed": None}
    assert seen["viewerTurn"] == {
        "listsEveryMove": True,
        "legalMoves": [{"notation": "b4xd6xf8", **move}],
    }
    after = await as_ala.play(game, {"draughts": {"path": move["path"]}}, FEN)
    assert after == {"position": {"fen": "B:WKf8:BKh2"}}


async def test_a_refusal_teaches_and_changes_nothing(club, ala, bob, as_ala, as_bob):
    game = await start_game(club, bob, ala, start_position="W:Wd4,g3:Bc3,h8")
    turn, before = await as_bob.turn_id(game), await snapshot(club)
    error = await as_bob.refused("submitMove", turnId=turn, move={"notation": "g3-h4"})
    assert (error["code"], error["field"]) == ("ILLEGAL_MOVE", ["input", "move"])
    assert error["suggestions"] == ["d4xb2"]
    assert "must capture" in error["message"]
    for move in ({"notation": ""}, {"draughts": {"path": []}}, {"zantar": {"pass": True}}):
        error = await as_bob.refused("submitMove", turnId=turn, move=move)
        assert error["code"] == "UNREADABLE_MOVE"
    error = await as_ala.refused("submitMove", turnId=turn, move={"notation": "d4xb2"})
    assert error["code"] == "FORBIDDEN"
    assert "nie" in error["message"].lower()
    assert await snapshot(club) == before


async def test_an_ambiguous_capture_keeps_its_path_through_pdn(club, ala, bob, as_ala):
    game = await start_game(club, bob, ala, "english", start_position="W:W19:B7,8,15,16")
    turn = await as_ala.turn_id(game)
    error = await as_ala.refused("submitMove", turnId=turn, move={"notation": "19x3"})
    assert error["code"] == "AMBIGUOUS_MOVE"
    assert sorted(error["suggestions"]) == ["19x10x3", "19x12x3"]

    played = await as_ala.play(game, "19x12x3", f"pdn {FEN}")
    assert "19x12x3" in played["pdn"]
    continued = await as_ala.change("createGame", FEN, ruleSet="english", pdn=played["pdn"])
    assert continued["position"] == played["position"]


async def test_a_huff_is_not_pointed_out(club, ala, bob, as_ala, as_bob):
    """One position is reached twice, and only once was a capture missed on the way."""
    fields = """viewerTurn {
      listsEveryMove legalMoves { notation } briefing { question sections { lines } }
    } position { ... on DraughtsPosition { fen mayTryHuff huffedSquare pliesToDraw } }"""
    seen = {}
    for start in ("c3", "e3"):
        game = await start_game(
            club, ala, bob, "table-huff", start_position=f"W:W{start},a1:Bb4,h8"
        )
        await as_ala.play(game, f"{start}-d4")
        seen[game] = await as_bob.game(game, fields)
    (missed, with_huff), (fair, without) = seen.items()
    assert with_huff == without
    assert without["position"]["mayTryHuff"]
    assert not without["viewerTurn"]["listsEveryMove"]

    huff = {"draughts": {"huff": "d4"}}
    error = await as_bob.refused("submitMove", turnId=await as_bob.turn_id(fair), move=huff)
    assert error["code"] == "ILLEGAL_MOVE"
    fields = "viewerTurn { kind } position { ... on DraughtsPosition { mayTryHuff huffedSquare } }"
    assert await as_bob.play(missed, huff, fields) == {
        "viewerTurn": {"kind": "move"},
        "position": {"mayTryHuff": False, "huffedSquare": "d4"},
    }


async def test_conditional_moves_are_built_unseen_and_played(club, ala, bob, as_ala, as_bob):
    game = await start_game(club, ala, bob, "brazilian")
    turn = (await as_ala.play(game, "c3-d4", "openTurns { id }"))["openTurns"][0]["id"]
    assert await as_ala.ask(LINE, id=game, moves=["B6 C5"]) == {
        "moves": [{"notation": "b6-c5"}],
        "seatToMove": {"number": 1},
        "legalMoves": [{"notation": "d4xb6"}],
        "outcome": None,
        "userErrors": [],
    }
    [error] = (await as_ala.ask(LINE, id=game, moves=["b6-c5", "a3-b4"]))["userErrors"]
    assert (error["code"], error["field"]) == ("ILLEGAL_MOVE", ["moves"])

    lines = [["b6-c5", "d4xb6"], ["f6-e5", "d4xf6"]]
    saved = await as_ala.change("setConditionalMoves", "conditionalMoves", turnId=turn, lines=lines)
    assert saved == {"conditionalMoves": lines}
    assert await as_bob.game(game, "conditionalMoves") == {"conditionalMoves": []}
    after = await as_bob.play(game, "f6-e5", "events(last: 1) { nodes { text } }")
    assert "d4xf6" in after["events"]["nodes"][0]["text"]
    error = await as_ala.refused("setConditionalMoves", turnId=turn, lines=lines)
    assert error["code"] == "TURN_CLOSED"


async def test_a_standing_order_plays_a_forced_move(club, ala, bob, as_ala):
    game = await start_game(club, ala, bob, start_position="W:Wd4:Bc3,h8")
    fields = f"standingOrders {{ key isOn }} {FEN}"
    order = {"gameId": game, "order": "play-forced", "isOn": True}
    assert await as_ala.change("setStandingOrder", fields, **order) == {
        "standingOrders": [{"key": "play-forced", "isOn": True}],
        "position": {"fen": "B:Wb2:Bh8"},
    }


async def test_past_positions(club, ala, bob, as_ala, as_bob):
    game = await start_game(club, ala, bob, "brazilian")
    positions = [await as_ala.game(game, FEN), await as_ala.play(game, "c3-d4", FEN)]
    positions.append(await as_bob.play(game, "b6-a5", FEN))
    for number, position in enumerate(positions, 1):
        past = FEN.replace("position", f"position: positionAt(eventNumber: {number})")
        assert await as_bob.game(game, past) == position
