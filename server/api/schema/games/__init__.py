"""Each game's own types. The module named after a game in `engine.games` has an `EXPOSURE`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from engine.protocol import Event
from server.api.schema.play import Move, Position, RuleParameters

if TYPE_CHECKING:
    from server.api.schema.events import GameEvent


class StructuredMove(Protocol):
    def spell(self) -> str:
        """The notation. Whether it is legal, or even readable, is for the rules to say."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Exposure:
    position: type[Position]
    move: type[Move]
    move_input: type[StructuredMove]
    parameters: type[RuleParameters]
    events: Mapping[type[Event], type[GameEvent]]
    endings: Mapping[str, str]  # each with its description in `OutcomeReason`
    other_types: tuple[type, ...] = ()  # implementations of the game's own interfaces
    takes_start_position: bool = False
    has_pdn: bool = False

    @property
    def types(self) -> list[type]:
        return [self.position, self.move, self.parameters, *self.events.values(), *self.other_types]


@cache
def exposure_of(game: str) -> Exposure:
    exposure: Exposure = import_module(f"{__name__}.{game}").EXPOSURE
    return exposure
