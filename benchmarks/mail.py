"""A mail worker's CPU for a turn's mail, picture included, beside RQ's for an empty job.

Twenty random games go on at once. In a step each gets a move, untimed, and a real dispatcher and
mail worker then send the notices to an SMTP server on loopback. RQ's own SimpleWorker gets as many
empty jobs straight after. Figures are means over all steps after the first three.
"""

import argparse
import asyncio
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rq import Queue
from tqdm import trange

from benchmarks import rig
from club.club import Club
from club.games.creation import Proposal, create_game
from club.games.invitations import join_game
from club.games.moves import submit_move
from club.games.views import view_game
from club.store.connection import connect_sync
from tests.support.club import owed, settle
from tests.support.smtp import SmtpServer

GAMES = 20
WARM_UP = 3


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="bench mail", description=__doc__)
    parser.add_argument("--steps", type=int, default=25)
    parser.add_argument("rule_sets", nargs="*", default=["table", "zantar"])
    options = parser.parse_args(arguments)
    for rule_set in options.rule_sets:
        mails, mail_ms, empty_ms = asyncio.run(_measure(rule_set, options.steps))
        print(
            f"{rule_set}: {mails} mails, {mail_ms:.1f} ms each; an empty job {empty_ms:.1f} ms; "
            f"{mail_ms / empty_ms:.1f} times"
        )
    return 0


async def _measure(rule_set: str, steps: int) -> tuple[int, float, float]:
    async with rig.durable_club() as club:
        players = [(await rig.enrol(club, name)).id for name in ("Ala", "Bob")]
        games, choice = [""] * GAMES, random.Random(1)
        url = club.settings.redis_url
        stock = ["rq.cli", "worker", "empty", "-u", url, "-w", "rq.worker.SimpleWorker", "-q"]
        with (
            SmtpServer() as smtp,
            connect_sync(url) as redis,
            _process(club, smtp, "server.cli", "worker", "dispatcher"),
            _process(club, smtp, "server.cli", "worker", "mail") as worker,
            _process(club, smtp, *stock) as plain,
        ):
            queue, mails, began = Queue("empty", redis), 0, (0.0, 0.0)
            for step in trange(WARM_UP + steps, desc=rule_set, disable=None, leave=False):
                if step == WARM_UP:
                    mails, began = 0, (worker.cpu_seconds(), plain.cpu_seconds())
                games = [await _move(club, players, rule_set, id, choice) for id in games]
                await settle(club)
                while await owed(club):  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
                sent = len(smtp.take())
                jobs = [queue.enqueue("os.getpid") for _ in range(sent)]
                while jobs and not jobs[-1].is_finished:  # noqa: ASYNC110
                    await asyncio.sleep(0.05)
                mails += sent
            spent = worker.cpu_seconds() - began[0], plain.cpu_seconds() - began[1]
    return mails, 1000 * spent[0] / mails, 1000 * spent[1] / mails


async def _move(
    club: Club, players: list[str], rule_set: str, game_id: str, choice: random.Random
) -> str:
    """Move in the game, or begin one in its place."""
    for player_id in players:
        game = await view_game(club.read(), player_id, game_id)
        if game and game.viewer_turn:
            move = choice.choice(game.rules.legal_moves(game.position))
            await club.do(submit_move, player_id, game.viewer_turn.id, move.notation)
            return game_id
    new = await club.do(create_game, players[0], Proposal(rule_set=rule_set, name="Bob"))
    return (await club.do(join_game, players[1], new.id)).id


@contextmanager
def _process(club: Club, smtp: SmtpServer, *module: str) -> Iterator[rig.Server]:
    environment = {name: text for name, text in os.environ.items() if "GONIEC_" not in name} | {
        "GONIEC_DATA_DIR": str(club.settings.data_dir),
        "GONIEC_REDIS_URL": club.settings.redis_url,
        "GONIEC_SECRET": club.settings.secret,
        "GONIEC_SMTP_URL": smtp.url,
        "GONIEC_PUBLIC_URL": "https://club.example",
        "GONIEC_LOG_LEVEL": "warning",
        "PYTHONPATH": str(rig.ROOT),
    }
    command = [sys.executable, "-m", *module]
    with subprocess.Popen(command, cwd=club.settings.data_dir, env=environment) as process:
        try:
            yield rig.Server(process.pid, 0)
        finally:
            process.terminate()
