"""Reading the whole store as it was at one instant, without stopping it.

Keys are copied in batches. Meanwhile each commit notes the keys that it writes in a journal, and
those are copied again, until so few are left that one script can read them all at once.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from club.store import keys
from club.store.errors import Unavailable
from club.store.kinds import kind_of
from club.store.record import new_id
from club.store.store import Store

BATCH = 500
_JOURNAL_SECONDS = 120

# Runs when Redis is full or read-only too: that is when a backup is wanted most.
_READ = """#!lua flags=no-writes
local function read(names)
  local items = {}
  for i, key in ipairs(names) do
    local type = redis.call('TYPE', key).ok
    local value = type == 'string' and redis.call('GET', key)
      or type == 'list' and redis.call('LRANGE', key, 0, -1)
    items[i] = {key, value, redis.call('PTTL', key)}
  end
  return items
end
if #ARGV == 0 then return read(KEYS) end
local from = tonumber(ARGV[1])
local written = redis.call('LRANGE', KEYS[1], from, from + ARGV[2] - 1)
return {redis.call('LINDEX', KEYS[1], 0), redis.call('LLEN', KEYS[1]), read(written)}
"""

# Backups at the same time share the journal. The last to finish deletes it, or else it lapses.
_OPEN = """#!lua flags=allow-oom
local journal, readers, reader, seconds = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
if redis.call('EXISTS', journal) == 0 then redis.call('RPUSH', journal, ARGV[3]) end
redis.call('ZADD', readers, redis.call('TIME')[1] + seconds, reader)
redis.call('EXPIRE', journal, seconds)
redis.call('EXPIRE', readers, seconds)
return {redis.call('LINDEX', journal, 0), redis.call('LLEN', journal)}
"""

_CLOSE = """#!lua flags=allow-oom
local journal, readers, reader = KEYS[1], KEYS[2], ARGV[1]
redis.call('ZREM', readers, reader)
redis.call('ZREMRANGEBYSCORE', readers, '-inf', redis.call('TIME')[1])
if redis.call('EXISTS', readers) == 0 then redis.call('UNLINK', journal) end
"""
_JOURNAL_KEYS = (2, keys.JOURNAL, keys.JOURNAL_READERS)


class Item(Struct, array_like=True):
    """A record or a log. A later item of the same key replaces an earlier one."""

    key: str
    value: bytes | list[bytes] | None  # None: deleted
    lifetime_ms: int | None = None


def is_kept(key: str) -> bool:
    """Records and logs are the club. All else is derived from them, or lasts only moments."""
    return key.startswith(keys.LOG_PREFIXES) or kind_of(key) is not None


async def scan(store: Store, pattern: str = "*") -> AsyncIterator[list[str]]:
    """Keys in batches. One may come twice."""
    cursor = None
    while cursor != 0:
        cursor, found = await store.command("SCAN", cursor or 0, "MATCH", pattern, "COUNT", BATCH)
        yield [key.decode(errors="replace") for key in found]


async def snapshot(store: Store) -> AsyncIterator[list[Item]]:
    run, reader = await _run_id(store), new_id()
    try:
        journal, reached = await _open_journal(store, reader)
    except Unavailable:
        # If the journal cannot be written, then neither can anything else: check that at the end.
        journal, reached = None, await _writes(store)
    async for names in scan(store):
        kept = [name for name in names if is_kept(name)]
        yield _items(await store.command("EVAL", _READ, len(kept), *kept))
        if journal:
            await _open_journal(store, reader)
    is_whole = journal is None and reached == await _writes(store)
    while journal and not is_whole:
        first, length, found = await store.command("EVAL", _READ, 1, keys.JOURNAL, reached, BATCH)
        if first != journal:
            break
        yield _items(found)
        reached += len(found)
        is_whole = reached >= length
        await _open_journal(store, reader)
    if not is_whole or run != await _run_id(store):
        raise Unavailable("Redis is a replica, or it restarted or failed over while being read")
    with suppress(Unavailable):
        await store.command("EVAL", _CLOSE, *_JOURNAL_KEYS, reader)


async def _open_journal(store: Store, reader: str) -> tuple[bytes | None, int]:
    """Start or prolong it. Returns its first item, which identifies it, and its length."""
    first, length = await store.command(
        "EVAL", _OPEN, *_JOURNAL_KEYS, reader, _JOURNAL_SECONDS, new_id()
    )
    return first, length


async def _run_id(store: Store) -> str:
    return str((await store.command("INFO", "server"))["run_id"])


async def _writes(store: Store) -> int:
    return int((await store.command("INFO", "persistence"))["rdb_changes_since_last_save"])


def _items(found: Sequence[Any]) -> list[Item]:
    items = (Item(key.decode(), value, left if left > 0 else None) for key, value, left in found)
    return [item for item in items if is_kept(item.key)]
