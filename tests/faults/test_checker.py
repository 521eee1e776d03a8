"""The fault run's checker can fail: each test breaks one commit, and it names the promise."""

import pytest

from benchmarks.faults.checker import check
from benchmarks.faults.logs import Downtime, GameLog, Logs, SeatLog
from club.games.endings import resign_game
from club.games.game import Game
from club.store import keys
from tests.support.club import look, move, start_game
from tests.support.smtp import Mail, deliver


@pytest.fixture
async def table(club, smtp, ala, bob):
    game_id = await start_game(club, ala, bob)
    seats = {n: SeatLog(each.addresses[0], by_mail=False) for n, each in ((1, ala), (2, bob))}
    return Table(club, (ala, bob), Logs([GameLog(game_id, seats, is_left_open=True)], smtp.mails))


class Table:
    def __init__(self, club, players, logs):
        self.club, self.players, self.logs = club, players, logs
        [self.log] = logs.games

    async def move(self):
        seat = (await look(self.club, self.players[0], self.log.id)).open_turns[0].seat
        game = await look(self.club, self.players[seat - 1], self.log.id)
        notation = game.rules.legal_moves(game.position)[0].notation
        await move(self.club, self.players[seat - 1], game.id, notation)
        self.log.seats[seat].moves.append(notation)

    async def resign(self):
        await self.club.do(resign_game, self.players[0].id, self.log.id)
        self.log.is_left_open = False

    def spoil_next_commit(self, spoil):
        store = self.club.store

        async def commit(commit_id, versions, commands):
            del store.commit
            return await store.commit(commit_id, versions, spoil(commands))

        store.commit = commit

    async def broken_promises(self):
        await deliver(self.club)
        return {finding.promise for finding in (await check(self.club, self.logs)).findings}


def without(prefix):
    return lambda commands: [each for each in commands if not each[1].startswith(prefix)]


def twice(prefix):
    return lambda commands: commands + [each for each in commands if each[1].startswith(prefix)]


async def test_sound_commits_pass(table):
    await table.move()
    await table.move()
    assert await table.broken_promises() == set()
    await table.resign()
    assert await table.broken_promises() == set()


@pytest.mark.parametrize(
    ("spoil", "broken"),
    [
        pytest.param(lambda commands: [], {"moves"}, id="acknowledged but not written"),
        pytest.param(twice("log:events:"), {"records"}, id="in the history twice"),
        pytest.param(without("log:events:"), {"moves", "records", "indexes"}, id="no history"),
        pytest.param(without("index:turns-of:"), {"indexes"}, id="no index"),
        pytest.param(without(("notice:", "due:mail")), {"announcements"}, id="no notice"),
        pytest.param(without("due:mail"), {"announcements", "indexes"}, id="a notice never due"),
    ],
)
async def test_a_broken_move(table, spoil, broken):
    await table.move()
    table.spoil_next_commit(spoil)
    await table.move()
    assert await table.broken_promises() == broken


@pytest.mark.parametrize(
    ("spoil", "broken"),
    [
        pytest.param(without(("rating:", keys.leaderboard(""))), {"ratings"}, id="no ratings"),
        pytest.param(lambda commands: [], {"stalls"}, id="acknowledged but not written"),
    ],
)
async def test_a_broken_ending(table, spoil, broken):
    await table.move()
    table.spoil_next_commit(spoil)
    await table.resign()
    assert await table.broken_promises() == broken


async def test_a_record_that_does_not_verify(table, club):
    async def swap_the_secret(change):
        game = await change.get(Game, table.log.id)
        game.secret = bytes(32)
        change.save(game)

    await table.resign()
    await club.do(swap_the_secret)
    assert await table.broken_promises() == {"records"}


async def test_a_wait_is_a_stall_only_while_the_games_parts_are_up(table, clock):
    start = clock.now
    clock.advance(50)
    await table.move()
    table.logs.downtimes += [Downtime("redis", start, start + 15), Downtime("smtp", start)]
    assert await table.broken_promises() == {"stalls"}
    table.logs.downtimes.append(Downtime("dispatcher", start + 10, start + 21))
    assert await table.broken_promises() == set()


async def test_a_mail_may_come_again_only_with_its_message_id(table, club, smtp):
    await deliver(club)
    mail = smtp.mails[-1]
    smtp.mails.append(mail)
    assert await table.broken_promises() == set()
    other = mail.raw.replace(mail["Message-ID"].encode(), b"<other@club.example>")
    smtp.mails.append(Mail(mail.sender, mail.recipient, other))
    assert await table.broken_promises() == {"message-ids"}


async def test_a_subscription_that_skips_an_event(table):
    await table.move()
    table.log.seats[1].heard = [2]
    assert await table.broken_promises() == {"subscriptions"}
