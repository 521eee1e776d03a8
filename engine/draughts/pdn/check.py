"""A verdict on each game of a PDN file."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from engine.draughts.fen import write_fen
from engine.draughts.pdn.game_types import game_type_of
from engine.draughts.pdn.replay import Fault, game_type_number, replay, tags_allow, variant_name
from engine.draughts.pdn.syntax import Game, read_games
from engine.draughts.rules import DraughtsRules
from engine.protocol import AmbiguousMove, BadOpening, IllegalMove


class Status(StrEnum):
    OK = "ok"
    ILLEGAL = "illegal"
    AMBIGUOUS = "ambiguous"
    UNREADABLE = "unreadable"


@dataclass(frozen=True, slots=True)
class Verdict:
    game: Game
    rules: DraughtsRules | None
    fault: Fault | None
    plies: int = 0  # as far as the game could be played
    fen: str | None = None  # the position that was reached

    @property
    def status(self) -> Status:
        if self.fault is None:
            return Status.OK
        if isinstance(self.fault.error, AmbiguousMove):
            return Status.AMBIGUOUS
        return Status.ILLEGAL if isinstance(self.fault.error, IllegalMove) else Status.UNREADABLE


def check_games(
    text: str, rule_sets: Mapping[str, DraughtsRules], fallback: DraughtsRules | None
) -> Iterator[Verdict]:
    """`fallback` is for the games whose tags name none of the rule sets."""
    for game in read_games(text):
        rules = _rules_of(game, rule_sets, fallback)
        if rules is None:
            yield Verdict(game, None, Fault(BadOpening("pdn-unknown-rules"), game.line))
        else:
            result = replay(rules.referee, game)
            fen = write_fen(rules.board, result.state.position)
            yield Verdict(game, rules, result.fault, result.plies, fen)


def _rules_of(
    game: Game, rule_sets: Mapping[str, DraughtsRules], fallback: DraughtsRules | None
) -> DraughtsRules | None:
    if variant_name(game) in rule_sets:
        return rule_sets[variant_name(game)]
    if fallback and tags_allow(game, fallback.variant):
        return fallback
    number = game_type_number(game)
    for rules in rule_sets.values():
        game_type = game_type_of(rules.variant)
        if game_type.number == number and game_type.describes(rules.variant):
            return rules
    return fallback
