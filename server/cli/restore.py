"""goniec restore"""

import argparse
import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from club.club import Club
from club.health import running_parts
from club.rulesets import own_rules_folder
from club.store import fingerprint, parts
from club.upkeep.backup_file import BadBackup
from club.upkeep.backups import Backup, NotEmpty, check_backup, require_empty, restore_backup
from server.cli import data_folder
from server.cli.backup import contents
from server.cli.configuration import add_club_flags, load
from server.cli.errors import CommandError
from server.cli.opening import with_club
from server.cli.parsers import Commands, add_command
from server.cli.progress import progress_bar


def add_to(commands: Commands) -> None:
    about = "fill an empty club from a backup"
    parser = add_command(commands, "restore", about, run)
    parser.add_argument("file", type=Path, metavar="FILE")
    add_club_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        with progress_bar("Checking") as progress:
            backup = check_backup(arguments.file, progress)
        if load(arguments).variables["GONIEC_SECRET"] not in ("", backup.heading.secret):
            raise CommandError(
                "GONIEC_SECRET is not the secret of the club in this backup. Set it to that, or "
                "unset it, and the backup's will be kept in the data folder."
            )
        unreadable = with_club(arguments, lambda club: _restore(club, backup), check=False)
    except BadBackup as error:
        raise CommandError(f"{arguments.file} cannot be restored: {error}.") from None
    except NotEmpty:
        raise CommandError(
            "This club is not empty, so nothing was restored. Use a new --data-dir or Redis."
        ) from None
    print(f"Restored {contents(backup)}. Clocks get back the time since the backup.")
    if unreadable:
        print(f"Unreadable, as they were in the backup: {', '.join(unreadable)}")
    return 0


async def _restore(club: Club, backup: Backup) -> list[str]:
    await require_empty(club)
    await _take_over_secret(club, backup)
    with progress_bar("Restoring", len(backup.latest)) as progress:
        return await restore_backup(club, backup, progress)


async def _take_over_secret(club: Club, backup: Backup) -> None:
    """Reply addresses hang on the secret, so no part may go on with another."""
    folder, secret = club.settings.data_dir, backup.heading.secret
    is_served = data_folder.is_served(folder)
    if not is_served and secret != club.settings.secret:
        await _wait(
            club, lambda running: not running, "Stop `goniec api` and `goniec worker` first."
        )
    before = set(await running_parts(club))
    for name, text in backup.heading.rule_files.items():
        own_rules_folder(folder).mkdir(exist_ok=True)
        if not (path := own_rules_folder(folder) / name).exists():
            path.write_bytes(text)
    await fingerprint.adopt(club.store, secret)
    data_folder.keep_secret(folder, secret)  # at which `serve` starts its parts afresh
    club.settings = replace(club.settings, secret=secret)
    if is_served:
        await _wait(club, lambda running: bool(running - before), "Stop `goniec serve` first.")


async def _wait(club: Club, is_done: Callable[[set[parts.Part]], bool], otherwise: str) -> None:
    deadline = time.monotonic() + 2 * parts.GONE_AFTER_SECONDS
    while not is_done(set(await running_parts(club))):
        if time.monotonic() > deadline:
            raise CommandError(f"Parts of Goniec are running with another secret. {otherwise}")
        await asyncio.sleep(0.1)
