import json

import pytest

from club.games.endings import resign_game
from club.games.records import exchange_file, game_record
from club.games.verification import DoesNotHold, verify
from server.cli.main import main
from tests.support.club import look, move, play_on, start_game


@pytest.fixture
async def finished(club, ala, bob):
    game = await play_on(club, [ala, bob], await start_game(club, ala, bob, "zantar-quick"))
    return game, await game_record(club.read(), game)


async def test_the_secret_is_kept_until_the_end(club, ala, bob):
    games = [await look(club, ala, await start_game(club, ala, bob, "zantar")) for _ in range(2)]
    assert games[0].commitment != games[1].commitment
    assert (games[0].secret, await game_record(club.read(), games[0])) == (None, None)


async def test_a_record_agrees_with_what_the_players_were_shown(club, ala, bob):
    game_id, heads = await start_game(club, ala, bob, "zantar-quick"), set()
    promised = (await look(club, ala, game_id)).commitment
    game = await play_on(club, [ala, bob], game_id, lambda game: heads.add(game.chain))
    text = await game_record(club.read(), game)
    for head in [*sorted(heads)[:5], game.chain]:
        assert verify(text, promised=promised, head=head).secret == game.secret
    with pytest.raises(DoesNotHold, match="not the one given"):
        verify(text, promised="0" * 64)
    with pytest.raises(DoesNotHold, match="never had the head"):
        verify(text, head="0" * 64)


async def test_each_kind_of_change_is_named(finished):
    def change_first(value):
        return [("pea" if value[0] != "pea" else "gen"), *value[1:]]

    def other_move(move):
        return "pass" if move != "pass" else "swap 1 2"

    for path, change, named in [
        (["secret"], lambda secret: secret[::-1], "commitment does not match"),
        (["secret"], lambda secret: "xyz", "not hexadecimal"),
        (["rule_set", "lanes"], lambda lanes: 4, "commitment does not match"),
        (["entropy"], lambda entropy: ["x", ""], "step 1: card . of deck/1"),
        (["steps", 0, "chance", 1, "cards"], change_first, "step 1: card 1 of deck/2"),
        (["steps", 0, "chance", 2, "dice", 0], lambda die: die % 6 + 1, "step 1: die 1 of opening"),
        (["steps", 0, "chance"], lambda draws: draws[:2], "step 1: the rules draw 'opening'"),
        (["steps", 1, "move"], other_move, "step 2: .*the move"),
        (["steps", 1, "seat"], lambda seat: 3 - seat, "step 2: seat . is not to move"),
        (["steps"], lambda steps: steps[:-1], "leave the game open"),
        (["outcome", "winner"], lambda winner: 2 if winner == 1 else 1, "outcome by the rules"),
        (["version"], lambda version: 2, "not a Goniec record"),
    ]:
        record = holder = json.loads(finished[1])
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = change(holder[path[-1]])
        with pytest.raises(DoesNotHold, match=named):
            verify(json.dumps(record))


async def test_an_order_still_sealed_at_the_end_stays_out_of_the_record(club, ala, bob):
    game = None
    while not (game and game.open_turns):
        game_id = await start_game(club, ala, bob, "zantar")
        game = await play_on(club, [ala, bob], game_id, lambda game: game.open_turns[1:])
    await move(club, ala, game_id, game.rules.legal_moves(game.position)[0].notation)
    ended = await club.do(resign_game, bob.id, game_id)
    record = verify(await game_record(club.read(), ended), head=game.chain)
    assert sum(step.seat == 1 for step in record.steps) == game.own.moves


async def test_the_command_reads_a_record_however_it_was_saved(finished, tmp_path, capsys):
    game, text = finished
    file = tmp_path / "record.json"
    for encoding in ("utf-8-sig", "utf-16"):
        file.write_text(text, encoding=encoding, newline="\r\n")
        assert main(["verify", str(file), "--commitment", game.commitment.upper()]) == 0
    file.write_text(text[:-20])
    assert main(["verify", str(file)]) == 1
    assert "not a Goniec record" in capsys.readouterr().err


async def test_an_exported_game_is_continued_from_the_same_position(club, ala, bob):
    game_id = await start_game(club, ala, bob, "table-huff", start_position="W:Wc3,g1:Bb8,d4")
    for player, text in [(ala, "g1-h2"), (bob, "huff c3"), (bob, "b8-a7")]:
        await move(club, player, game_id, text)
    game = await look(club, ala, game_id)
    extension, text = await exchange_file(club.read(), game)
    again = await start_game(club, ala, bob, "table-huff", begun_elsewhere=text)
    assert (extension, (await look(club, ala, again)).position) == ("pdn", game.position)
