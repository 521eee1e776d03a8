"""A check-up of the club. Each finding comes with its mend."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from enum import IntEnum

from redis import ResponseError

from club import outages
from club.club import Club
from club.present.times import duration
from club.present.words import Language
from club.settings import Settings
from club.store import keys, parts
from club.store.due import QUEUES, Due
from club.upkeep.consistency import Faults

_DURABLE = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
_LATE_SECONDS = 60
_LOCAL = ("localhost", "127.0.0.1", "::1")


class Health(IntEnum):
    OK = 0
    NOTE = 1  # works, but probably not as the host would like
    FAULT = 2


@dataclass(frozen=True, slots=True)
class Finding:
    health: Health
    text: str
    mend: str = ""


async def examine(club: Club) -> list[Finding]:
    checks = (_durability(club), _room(club), _workers(club), _deliveries(club))
    return [each for check in checks async for each in check] + list(_mail_settings(club.settings))


async def retry_set_aside(club: Club) -> None:
    due = Due(club.store.redis)
    for trouble in await due.troubles():
        await due.retry(trouble.work, club.now())


def judge(faults: Faults) -> Iterator[Finding]:
    if not faults:
        yield Finding(Health.OK, "Every record is readable, and the indexes agree with them.")
    if faults.missing or faults.stray:
        counts = f"{len(faults.missing)} missing, {len(faults.stray)} stray"
        yield Finding(
            Health.FAULT,
            f"Indexes or due work disagree with the records (entries: {counts}).",
            "Run `goniec doctor --mend`.",
        )
    for what, names in (("Unreadable", faults.unreadable), ("History lost", faults.torn_histories)):
        if names:
            yield Finding(
                Health.FAULT,
                f"{what} ({len(names)}): {', '.join(sorted(names)[:10])}",
                "Everything else plays on. Install the newest Goniec, or restore a backup.",
            )


async def _durability(club: Club) -> AsyncIterator[Finding]:
    try:
        config = await club.store.redis.config_get(*_DURABLE)
    except ResponseError:
        wanted = ", ".join(f"{name} {value}" for name, value in _DURABLE.items())
        yield Finding(Health.NOTE, "Redis hides its settings.", f"Check that they are {wanted}.")
        return
    wrong = {name: value for name, value in _DURABLE.items() if config[name] != value}
    for name, value in wrong.items():
        yield Finding(
            Health.FAULT,
            f"Redis has {name} {config[name]}, so acknowledged moves can be lost.",
            f"Set `{name} {value}` in its configuration.",
        )
    if not wrong:
        yield Finding(Health.OK, "Redis syncs every write to disk and evicts nothing.")


async def _room(club: Club) -> AsyncIterator[Finding]:
    info = await club.store.command("INFO")
    if info["role"] != "master":
        yield Finding(Health.FAULT, "Redis is a replica.", "Point GONIEC_REDIS_URL at its primary.")
    if info["aof_last_write_status"] != "ok":
        yield Finding(Health.FAULT, "Redis cannot write to its disk.", "Free some space there.")
    if info["maxmemory"] and (share := info["used_memory"] / info["maxmemory"]) > 0.8:
        health = Health.FAULT if share >= 1 else Health.NOTE
        yield Finding(health, f"Redis has used {share:.0%} of its memory.", "Raise its maxmemory.")
    if (replicas := info["connected_slaves"]) < club.settings.wait_for_replicas:
        yield Finding(
            Health.FAULT,
            f"Too few replicas for any commit: {replicas} of {club.settings.wait_for_replicas}.",
            "Start a replica, or lower GONIEC_WAIT_FOR_REPLICAS.",
        )


async def _workers(club: Club) -> AsyncIterator[Finding]:
    running = Counter(part.name for part in await parts.running(club.store.redis))
    absent = [name for name in ("dispatcher", *QUEUES) if name not in running]
    if not running:
        text = "Goniec is not running. Clocks stand still meanwhile."
        yield Finding(Health.NOTE, text, "Start `goniec serve`, or `goniec worker`.")
    elif absent:
        yield Finding(Health.FAULT, f"Not running: {', '.join(absent)}.", "Start `goniec worker`.")
    else:
        counts = ", ".join(f"{count} {name}" for name, count in sorted(running.items()))
        yield Finding(Health.OK, f"Running: {counts}.")
    due = Due(club.store.redis)
    for queue in QUEUES if running else ():
        backlog = await due.backlog(queue, club.now())
        if backlog.oldest_seconds > _LATE_SECONDS:
            age = duration(backlog.oldest_seconds, Language.EN)
            yield Finding(
                Health.FAULT,
                f"The {queue} queue is {age} behind (jobs: {backlog.count}).",
                f"Read the workers' log, or add one: `goniec worker {queue}`.",
            )
        else:
            yield Finding(Health.OK, f"The {queue} queue is up to date.")
    for trouble in await due.troubles():
        yield Finding(
            Health.FAULT,
            f"Set aside after {trouble.failures} tries: {trouble.work.member} ({trouble.cause}).",
            "It is tried every hour, and by `goniec doctor --mend`. The log has the traceback.",
        )


async def _deliveries(club: Club) -> AsyncIterator[Finding]:
    reading = club.read()
    await reading.fetch(*outages.OUTAGES)
    for cause, since in outages.ledger(reading).failing_since.items():
        age = duration(reading.now - since, Language.EN)
        yield Finding(
            Health.FAULT,
            f"{cause.capitalize()} mail has failed for {age}. Clocks stand still meanwhile.",
            "Run `goniec mail test ADDRESS` for the cause.",
        )
    if failed := await club.store.count(keys.FAILED_MAIL):
        yield Finding(
            Health.NOTE,
            f"Mail that could not be delivered: {failed}.",
            "`goniec mail failed` lists it, and `goniec mail retry` sends it again.",
        )
    else:
        yield Finding(Health.OK, "No delivery has been given up.")


def _mail_settings(settings: Settings) -> Iterator[Finding]:
    if settings.smtp_url is None:
        yield Finding(Health.NOTE, "Mail stays in the local mailbox.", "Set GONIEC_SMTP_URL.")
        return
    if settings.mail_address.rpartition("@")[2] in _LOCAL:
        text = "Mail is sent from a local address, which other servers refuse."
        yield Finding(Health.NOTE, text, "Set GONIEC_MAIL_ADDRESS.")
    if settings.inbound_url is None:
        yield Finding(Health.NOTE, "Replies are not read.", "Set GONIEC_INBOUND_URL.")
    if not settings.links_work:
        yield Finding(Health.NOTE, "Mail has no links to the site.", "Set GONIEC_PUBLIC_URL.")
