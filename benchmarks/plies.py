"""A move at ply 200 beside a move at ply 10.

Four long games of international draughts are played, by players who avoid captures but otherwise
move at random. Each is copied, history and all, just before either ply, and the move is sent to the
API for every copy. A late board is emptier, which flatters it. So the late move is also made as the
first of a game set up at that position. Figures are the CPU of the API and Redis together.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

import uvloop

from benchmarks import rig
from benchmarks.copies import copy_of, store_copies
from benchmarks.play import Move, Pair, check_played
from benchmarks.rounds import USUAL, Comparison, compare, counted, parser_for
from club.club import Club
from club.games.game import Game
from club.games.views import view_game
from engine.draughts.fen import write_fen
from engine.protocol import AnyRules

RULE_SET = "international"
EARLY, LATE = 10, 200
GAMES = 4
COPIES = 5
STEPS = 10


@dataclass(frozen=True, slots=True)
class Figures:
    """Milliseconds of CPU for the late move, beside the early one and beside itself when first."""

    early: Comparison
    set_up: Comparison


class _Moment(NamedTuple):
    game: Game
    move: Move


def measure(rounds: int = USUAL) -> Figures:
    early, late, set_up = zip(*uvloop.run(_rounds(rounds))[1:], strict=True)
    return Figures(compare(late, early), compare(late, set_up))


def main(arguments: list[str]) -> int:
    found = measure(parser_for("plies", __doc__).parse_args(arguments).rounds)
    print(
        f"ply {LATE}: {found.early.ours:.2f} ms; "
        f"{found.early.ratio:.2f} times the {found.early.other:.2f} ms of ply {EARLY}, "
        f"{found.set_up.ratio:.2f} times the {found.set_up.other:.2f} ms without a history"
    )
    return 0


async def _rounds(rounds: int) -> list[list[float]]:
    async with rig.durable_club() as club:
        games = [await _moments(await Pair.enrol(club, RULE_SET, seed)) for seed in range(GAMES)]
        kinds, redis = list(zip(*games, strict=True)), await rig.redis_of(club)
        found = [[0.0] * len(kinds) for _ in range(rounds + 1)]
        with rig.api_of(club) as api:
            for number in counted(rounds + 1, "plies"):
                for _ in range(STEPS):
                    for kind, moments in enumerate(kinds):
                        found[number][kind] += await _cost(club, api, redis, moments) / STEPS
    return found


async def _cost(
    club: Club, api: rig.Server, redis: rig.Server, moments: Sequence[_Moment]
) -> float:
    copies = [(game, copy_of(game), move) for game, move in list(moments) * COPIES]
    await store_copies(club, [(game, copy) for game, copy, _ in copies])
    moves = [replace(move, turn_id=copy.turn_id(copy.open_turns[0])) for _, copy, move in copies]
    began = redis.cpu_seconds()
    replies, cpu, _ = await rig.exchange(api, [move.request for move in moves], 1)
    check_played(replies)
    return 1000 * (cpu + redis.cpu_seconds() - began) / len(moves)


async def _moments(pair: Pair) -> list[_Moment]:
    """Just before the early move, the late one, and the late one in a game that starts with it."""
    club = pair.club
    line = _long_line(club.rule_sets[RULE_SET], pair.random)
    pair.choose = lambda game: line[min(game.position.state.ply, LATE - 1)]
    await pair.begin()
    await pair.play(EARLY - 1)
    early = await _frozen(pair)
    await pair.play(LATE - EARLY)
    late = await _frozen(pair)
    seen = await view_game(club.read(), late.move.player.id, pair.game_id)
    assert seen
    pair.choose = lambda _: line[-1]
    await pair.begin(write_fen(seen.rules.board, seen.position.position))
    return [early, late, await _frozen(pair)]


async def _frozen(pair: Pair) -> _Moment:
    game = await pair.club.read().get(Game, pair.game_id)
    copy = copy_of(game)
    await store_copies(pair.club, [(game, copy)])
    return _Moment(copy, await pair.next_move())


def _long_line(rules: AnyRules, random: Random) -> list[object]:
    """The first `LATE` moves of a game that lasts longer."""
    while True:
        state, line = rules.start(), []
        while rules.outcome(state) is None:
            if len(line) == LATE:
                return line
            seat = state.to_move
            moves = list(rules.legal_moves(rules.view(state, seat)))
            random.shuffle(moves)
            for move in moves:
                after = rules.apply(state, seat, move).state
                replies = rules.legal_moves(rules.view(after, after.to_move))
                if replies and not replies[0].victims:
                    break
            state = after
            line.append(move)
