"""goniec secret"""

import argparse
from typing import TYPE_CHECKING

from club.store import fingerprint
from server.cli.opening import add_club_flags, with_club

if TYPE_CHECKING:
    from club.club import Club


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    actions = commands.add_parser("secret", help="replace the club's secret").add_subparsers(
        required=True, metavar="ACTION"
    )
    about = "make this host's secret the club's; replies to earlier mail will no longer count"
    parser = actions.add_parser("adopt", help=about, description=about)
    add_club_flags(parser)
    parser.set_defaults(run=lambda arguments: with_club(arguments, _adopt, check=False))


async def _adopt(club: "Club") -> int:
    await fingerprint.adopt(club.store.redis, club.settings.secret)
    print("This host's secret is now the club's. Give it to every host, and restart them all.")
    return 0
