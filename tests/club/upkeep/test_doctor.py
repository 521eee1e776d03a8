import pytest

from club import outages
from club.games.game import Game
from club.notices import NoticeKind
from club.players.tokens import Scope, authenticate, create_token
from club.refusal import Code
from club.store import keys, parts
from club.upkeep.consistency import find_faults, mend
from club.upkeep.doctor import Health, examine, judge
from club.upkeep.moderation import rekey, set_suspended
from tests.support.club import configure, move, owed, play_on, refused, settle, snapshot, start_game


async def faults_found(club):
    findings = [*await examine(club), *judge(await find_faults(club))]
    assert all(each.mend for each in findings if each.health is not Health.OK)
    return " ".join(each.text for each in findings if each.health is Health.FAULT)


async def test_indexes_and_due_work_are_rebuilt_from_the_records(club, ala, bob):
    await play_on(club, [ala, bob], await start_game(club, ala, bob))
    game_id = await start_game(club, ala, bob)
    redis = club.store.redis
    assert not await find_faults(club)
    names = [name for name in await snapshot(club) if name.startswith((b"index:", b"due:"))]
    before = [await redis.zrange(name, 0, -1, withscores=True) for name in names]

    await redis.delete(keys.turns_of(ala.id), "due:games")
    await redis.zadd(keys.leaderboard("draughts"), {ala.id: 1})
    await redis.zadd(keys.games("finished"), {game_id: 1})
    assert "3 missing, 1 stray" in await faults_found(club)
    await mend(club, await find_faults(club))

    assert [await redis.zrange(name, 0, -1, withscores=True) for name in names] == before


async def test_an_unreadable_game_and_a_lost_history_are_named(club, ala, bob):
    broken, torn = [await start_game(club, ala, bob) for _ in range(2)]
    await club.store.redis.set(Game.key(broken), "rubbish")
    await club.store.redis.delete(keys.events(torn))
    found = await faults_found(club)
    assert f"Unreadable (1): game:{broken}" in found
    assert f"History lost (1): {torn}" in found
    assert "stray" not in found


async def test_late_queues_absent_workers_and_failing_mail_are_faults(club, clock, ala, bob):
    await start_game(club, ala, bob)
    await parts.report(club.store.redis, "dispatcher")
    await club.do(outages.report_failure, outages.Cause.SENDING)
    configure(club, wait_for_replicas=1)
    clock.advance(300)
    found = await faults_found(club)
    for expected in ("Not running: games", "mail queue is 5 minutes", "Sending mail", "replicas"):
        assert expected in found


async def test_a_redis_that_evicts_is_a_fault(club):
    await club.store.redis.config_set("maxmemory-policy", "allkeys-lru")
    try:
        assert "maxmemory-policy allkeys-lru" in await faults_found(club)
    finally:
        await club.store.redis.config_set("maxmemory-policy", "noeviction")
    assert "maxmemory-policy" not in await faults_found(club)


@pytest.fixture
async def token(club, ala):
    return (await club.do(create_token, ala.id, "phone", list(Scope), None))[0]


async def test_a_suspended_player_can_do_nothing_until_let_back(club, ala, bob, token):
    game_id = await start_game(club, ala, bob)
    await club.do(set_suspended, "ALA@example.org", True)
    assert await authenticate(club, token) is None
    with refused(Code.FORBIDDEN, "suspended"):
        await move(club, ala, game_id, "b2-a3")
    await club.do(set_suspended, "ala", False)
    assert (await authenticate(club, token)).player.id == ala.id


async def test_rekeying_revokes_all_and_announces_open_turns_again(club, ala, bob, token):
    await start_game(club, ala, bob)
    player, new_token = await club.do(rekey, ala.id)
    await settle(club)
    assert await authenticate(club, token) is None
    assert (await authenticate(club, new_token)).player.reply_key == player.reply_key == 1
    assert len(await owed(club, NoticeKind.TURN)) == 2
