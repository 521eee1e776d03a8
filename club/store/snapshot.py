"""Reading the whole store as it was at one instant, without stopping it.

Keys are copied in batches. Meanwhile each commit notes the keys that it writes in a journal, and
those are copied again, until so few are left that one script can read them all at once.
"""

from collections.abc import AsyncIterator, Sequence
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

_OPEN = """#!lua flags=allow-oom
if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('RPUSH', KEYS[1], ARGV[1]) end
redis.call('EXPIRE', KEYS[1], ARGV[2])
return {redis.call('LINDEX', KEYS[1], 0), redis.call('LLEN', KEYS[1])}
"""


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
    run = await _run_id(store)
    try:
        journal, reached = await _open_journal(store)
    except Unavailable:
        # If the journal cannot be written, then neither can anything else: check that at the end.
        journal, reached = None, await _writes(store)
    async for names in scan(store):
        kept = [name for name in names if is_kept(name)]
        yield _items(await store.command("EVAL", _READ, len(kept), *kept))
        if journal:
            await _open_journal(store)
    is_whole = journal is None and reached == await _writes(store)
    while journal and not is_whole:
        first, length, found = await store.command("EVAL", _READ, 1, keys.JOURNAL, reached, BATCH)
        if first != journal:
            break
        yield _items(found)
        reached += len(found)
        is_whole = reached >= length
    if not is_whole or run != await _run_id(store):
        raise Unavailable("Redis restarted or changed its role while it was being read")


async def _open_journal(store: Store) -> tuple[bytes | None, int]:
    """Start or prolong the journal, which backups at the same time share. It lapses by itself."""
    first, length = await store.command("EVAL", _OPEN, 1, keys.JOURNAL, new_id(), _JOURNAL_SECONDS)
    return first, length


async def _run_id(store: Store) -> str:
    return str((await store.command("INFO", "server"))["run_id"])


async def _writes(store: Store) -> int:
    return int((await store.command("INFO", "persistence"))["rdb_changes_since_last_save"])


def _items(found: Sequence[Any]) -> list[Item]:
    items = (Item(key.decode(), value, left if left > 0 else None) for key, value, left in found)
    return [item for item in items if is_kept(item.key)]
