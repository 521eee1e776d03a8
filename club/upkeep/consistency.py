"""Whether the indexes, the due work and the logs agree with the records."""

from collections.abc import Callable
from dataclasses import dataclass, field

from club.club import Club
from club.games.game import Game, game_id_of
from club.store import keys
from club.store.errors import Unreadable
from club.store.kinds import kind_of
from club.store.record import VERSION_LENGTH, Entry, Record, decode, new_id
from club.store.snapshot import scan
from club.store.store import Store


@dataclass(slots=True)
class Faults:
    missing: dict[Entry, tuple[str, bytes]] = field(default_factory=dict)  # with record and version
    stray: set[Entry] = field(default_factory=set)
    unreadable: set[str] = field(default_factory=set)
    torn_histories: set[str] = field(default_factory=set)

    def __bool__(self) -> bool:
        return bool(self.missing or self.stray or self.unreadable or self.torn_histories)


async def find_faults(club: Club, progress: Callable[[int], object] = int) -> Faults:
    """Games go on meanwhile, so only what is wrong in two passes counts."""
    first = await _compare(club.store, progress)
    if not first:
        return first
    second = await _compare(club.store, progress)
    return Faults(
        {
            entry: owner
            for entry, owner in second.missing.items()
            if first.missing.get(entry) == owner
        },
        first.stray & second.stray,
        second.unreadable,
        first.torn_histories & second.torn_histories,
    )


async def mend(club: Club, faults: Faults) -> None:
    """Make the indexes and the due work agree with the records. No record is changed."""
    for index, member, _ in faults.stray:
        await club.store.commit(new_id(), {}, [("ZREM", index, member)])
    for (index, member, score), (key, version) in faults.missing.items():
        await club.store.commit(new_id(), {key: version}, [("ZADD", index, score, member)])


async def _compare(store: Store, progress: Callable[[int], object]) -> Faults:
    faults = Faults()
    expected: set[tuple[str, str]] = set()
    async for names in scan(store):
        kinds = {name: found for name in names if (found := kind_of(name))}
        records = []
        for name, stored in zip(
            kinds, await store.fetch(list(kinds)) if kinds else (), strict=True
        ):
            try:
                if stored:
                    records.append((_read(*kinds[name], stored), stored[:VERSION_LENGTH]))
            except Unreadable:
                faults.unreadable.add(name)
        await _check_records(store, records, faults)
        expected.update(entry[:2] for record, _ in records for entry in record.entries())
        progress(len(names))
    # An unreadable record's entries would look stray, but are wanted if it is ever read again.
    spared = {part for key in faults.unreadable for part in key.split(":")[1:]}
    async for names in scan(store, f"{keys.INDEX_PREFIX}*"):
        for index in names:
            async for member, score in store.redis.zscan_iter(index, count=1000):
                entry = Entry(index, member.decode(), score)
                if entry[:2] not in expected and game_id_of(entry.member) not in spared:
                    faults.stray.add(entry)
    return faults


def _read(kind: type[Record], id: str, stored: bytes) -> Record:
    record = decode(kind, id, stored)
    if isinstance(record, Game):
        record.read_state()
    return record


async def _check_records(store: Store, records: list[tuple[Record, bytes]], faults: Faults) -> None:
    wanted = [
        (entry, (record.key(record.id), version))
        for record, version in records
        for entry in (*record.entries(), *record.due_entries())
    ]
    scores = await store.pipeline([("ZSCORE", key, member) for (key, member, _), _ in wanted])
    for (entry, owner), score in zip(wanted, scores, strict=True):
        # Due times are rightly moved by retries and wake-ups.
        if score is None or (entry.key.startswith(keys.INDEX_PREFIX) and score != entry.score):
            faults.missing[entry] = owner

    games = [record for record, _ in records if isinstance(record, Game)]
    logs = [(game, log, size) for game in games for log, size in _logs(game).items() if size]
    found = await store.pipeline(
        [("EXISTS", keys.packed(log)) if game.packed else ("LLEN", log) for game, log, _ in logs]
    )
    for (game, _, size), count in zip(logs, found, strict=True):
        if count < (1 if game.packed else size):
            faults.torn_histories.add(game.id)


def _logs(game: Game) -> dict[str, int]:
    return {
        keys.events(game.id): game.event_count,
        keys.past_turns(game.id): game.turn_count - len(game.turns),
    }
