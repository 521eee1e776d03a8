"""The API's CPU for a move beside a bare route's, and moves a second beside boardgame.io's.

128 random games go on at once and are replaced as they end. In a step each game's next move is
chosen, untimed, and then all are sent; the floor gets as many requests straight after. A round is
ten steps at each number of connections, then the peer. Figures are medians of the rounds after
the first. Redis syncs every write. No worker runs while moves are timed.
"""

import argparse
import json
import random
import shutil
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import uvloop
from platformdirs import user_cache_path
from tqdm import trange

from benchmarks import floor, rig
from club.club import Club
from club.games.creation import Proposal, create_game
from club.games.invitations import join_game
from club.games.views import view_game
from club.store.work import Queue
from server.api.schema.node import TURN
from tests.support.redis import free_port
from worker.jobs import run_due

GAMES = 128
STEPS = 10
PEER = Path(__file__).parent / "peers" / "boardgame-io"

SUBMIT_MOVE = """
mutation Move($turnId: ID!, $notation: String!) {
  submitMove(input: {turnId: $turnId, move: {notation: $notation}}) {
    userErrors { code message }
    game {
      id
      status
      position {
        diagram
        ... on DraughtsPosition { fen }
        ... on ZantarPosition { round phase }
      }
      openTurns { id deadline seat { number } }
    }
  }
}
"""


@dataclass(frozen=True, slots=True)
class Figures:
    connections: int
    api_ms: float
    floor_ms: float
    times_floor: float
    moves_per_second: float
    peer_moves_per_second: float | None  # None without Node.js
    times_peer: float | None


def measure(
    rule_set: str = "table",
    connections: Sequence[int] = (1, 32),
    rounds: int = 5,
    *,
    with_peer: bool = True,
) -> list[Figures]:
    """One for each number of connections."""
    found = uvloop.run(
        _rounds(rule_set, connections, rounds, _install_peer() if with_peer else None)
    )
    figures = []
    for count in connections:
        api, bare, rate, peer = zip(*found[count][1:], strict=True)
        has_peer = peer[0] is not None
        figures.append(
            Figures(
                connections=count,
                api_ms=median(api),
                floor_ms=median(bare),
                times_floor=_ratio(api, bare),
                moves_per_second=median(rate),
                peer_moves_per_second=median(peer) if has_peer else None,
                times_peer=_ratio(rate, peer) if has_peer else None,
            )
        )
    return figures


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="./run bench moves", description=__doc__)
    parser.add_argument("--rules", default="table")
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 50), metavar="N")
    parser.add_argument("--no-peer", action="store_true", help="leave boardgame.io out")
    given = parser.parse_args(arguments)
    for each in measure(given.rules, rounds=given.rounds, with_peer=not given.no_peer):
        print(
            f"{each.connections:2} connections: {each.api_ms:.2f} ms of CPU a move, "
            f"{each.times_floor:.2f} times the floor's {each.floor_ms:.2f} ms; "
            f"{each.moves_per_second:.0f} moves a second"
            + (
                f", {each.times_peer:.2f} times boardgame.io's {each.peer_moves_per_second:.0f}"
                if each.times_peer
                else ""
            )
        )
    return 0


class Hall:
    """Games in play."""

    def __init__(self, club: Club, rule_set: str, pairs: list[list[rig.Member]]) -> None:
        self._club, self._rule_set, self._pairs = club, rule_set, pairs
        self._games = [""] * len(pairs)
        self._choice = random.Random(0).choice

    @classmethod
    async def open(cls, club: Club, rule_set: str) -> "Hall":
        pairs = [[await rig.enrol(club, f"{side}{n}") for side in "ab"] for n in range(GAMES)]
        return cls(club, rule_set, pairs)

    async def next_moves(self) -> list[bytes]:
        """A request for each game."""
        return [await self._next_move(table) for table in range(len(self._pairs))]

    async def _next_move(self, table: int) -> bytes:
        club, pair = self._club, self._pairs[table]
        while True:
            game = None
            for player in pair:
                game = await view_game(club.read(), player.id, self._games[table])
                if game and game.viewer_turn:
                    move = self._choice(game.rules.legal_moves(game.position))
                    variables = {"turnId": TURN.add(game.viewer_turn.id), "notation": move.notation}
                    content = {"query": SUBMIT_MOVE, "variables": variables}
                    return rig.post("/graphql", player.token, content)
            if game is None or game.outcome:
                proposal = Proposal(rule_set=self._rule_set, name=pair[1].name, seat=1)
                self._games[table] = (await club.do(create_game, pair[0].id, proposal)).id
                await club.do(join_game, pair[1].id, self._games[table])
            await run_due(club, [Queue.GAMES])


async def _rounds(
    rule_set: str, connections: Sequence[int], rounds: int, peer: Path | None
) -> dict[int, list[tuple[float, float, float, float | None]]]:
    found: dict[int, list[tuple[float, float, float, float | None]]] = {n: [] for n in connections}
    async with rig.durable_club() as club:
        port = free_port()
        floor_command = ["benchmarks.floor", club.settings.redis_url, str(port)]
        with rig.api_of(club) as api, rig.running(floor_command, port) as bare:
            await club.store.command("SET", floor.TOKEN, "a player")
            hall = await Hall.open(club, rule_set)
            for number in trange(rounds + 1, desc="rounds", leave=False, disable=None):
                for count in connections:
                    ours = await _round(hall, api, bare, count)
                    found[count].append(
                        (*ours, _run_peer(peer, count) if peer and number else None)
                    )
    return found


async def _round(
    hall: Hall, api: rig.Server, bare: rig.Server, connections: int
) -> tuple[float, float, float]:
    """The API's and the floor's milliseconds of CPU a move, and the API's moves a second."""
    plain = [rig.post("/move", floor.TOKEN, {"game": n, "move": "d4"}) for n in range(GAMES)]
    api_cpu = floor_cpu = seconds = 0.0
    for _ in range(STEPS):
        replies, cpu, taken = await rig.exchange(api, await hall.next_moves(), connections)
        for reply in map(json.loads, replies):
            if "errors" in reply or reply["data"]["submitMove"]["userErrors"]:
                raise RuntimeError(f"a move was not played: {reply}")
        api_cpu, seconds = api_cpu + cpu, seconds + taken
        floor_cpu += (await rig.exchange(bare, plain, connections))[1]
    moves = GAMES * STEPS
    return 1000 * api_cpu / moves, 1000 * floor_cpu / moves, moves / seconds


def _install_peer() -> Path | None:
    if not (shutil.which("node") and shutil.which("npm")):
        print("boardgame.io is left out, as it needs Node.js and npm.", file=sys.stderr)
        return None
    folder = user_cache_path("goniec") / "peers" / PEER.name
    shutil.copytree(PEER, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(install, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return folder


def _run_peer(folder: Path, connections: int) -> float:
    command = ["node", "bench.js", "--storage=flatfile", "--units=24", "--rounds=1"]
    command += [f"--connections={connections}", f"--moves={GAMES * STEPS}"]
    done = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE)
    return float(json.loads(done.stdout)["results"][0]["moves_per_s"])


def _ratio(ours: Sequence[float], theirs: Sequence[float]) -> float:
    """Round by round, since the machine's speed drifts."""
    return median(one / other for one, other in zip(ours, theirs, strict=True))
