"""goniec player"""

import argparse
import json
from typing import TYPE_CHECKING

from server.cli.opening import add_club_flags, with_club

if TYPE_CHECKING:
    from club.club import Club


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    actions = commands.add_parser("player", help="manage players").add_subparsers(
        title="actions", required=True, metavar="ACTION"
    )
    about = "add a confirmed player, and print their id, name and API token as JSON"
    parser = actions.add_parser("add", help=about, description=about)
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("email", metavar="EMAIL")
    parser.add_argument(
        "--language", type=str.lower, choices=("en", "pl"), default="en", help="default: en"
    )
    add_club_flags(parser)
    parser.set_defaults(run=add)


def add(arguments: argparse.Namespace) -> int:
    from club.players.accounts import add_player
    from club.present.words import Language

    async def work(club: "Club") -> int:
        language = Language(arguments.language)
        player, token = await club.do(add_player, arguments.name, arguments.email, language)
        print(json.dumps({"id": player.id, "name": player.name, "token": token}))
        return 0

    return with_club(arguments, work)
