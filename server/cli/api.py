"""goniec api"""

import argparse

from server.cli.configuration import add_club_flags, load
from server.cli.opening import in_service


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    about = "run the API and the web client, without workers"
    parser = commands.add_parser("api", help=about, description=about)
    add_club_flags(parser, every_setting=True)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    configuration = load(arguments)
    with in_service(configuration, "api"):
        from server.cli.parts import run_api

        run_api(configuration.settings)
    return 0
