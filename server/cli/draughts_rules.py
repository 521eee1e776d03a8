"""The draughts rule sets, for the commands that work without a running club."""

import argparse
import os
from collections.abc import Mapping
from pathlib import Path

from platformdirs import user_data_path

from club.rulesets import load_rule_sets
from engine.draughts.rules import DraughtsRules
from engine.protocol import BadRuleSet
from server.cli.env_file import read_env_file
from server.cli.errors import CommandError


def add_data_dir_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data-dir", metavar="DIR", help="the club's folder, for its own rule sets"
    )


def draughts_rule_sets(arguments: argparse.Namespace) -> dict[str, DraughtsRules]:
    env_file = Path(".env")
    variables = (read_env_file(env_file) if os.access(env_file, os.R_OK) else {}) | dict(os.environ)
    folder = arguments.data_dir or variables.get("GONIEC_DATA_DIR") or user_data_path("goniec")
    try:
        rule_sets = load_rule_sets(Path(folder).expanduser())
    except BadRuleSet as error:
        raise CommandError(str(error)) from None
    return {key: rules for key, rules in rule_sets.items() if isinstance(rules, DraughtsRules)}


def named(rule_sets: Mapping[str, DraughtsRules], key: str) -> DraughtsRules:
    try:
        return rule_sets[key.strip().lower()]
    except KeyError:
        choices = ", ".join(rule_sets)
        raise CommandError(f"{key!r} is no draughts rule set. Choose from {choices}.") from None
