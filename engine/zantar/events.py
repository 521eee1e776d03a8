"""What happens in a game, beside the players' own orders. Pairs list seat 1 first."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from engine.protocol import Event, Seat
from engine.zantar.cards import Card, Cards, Effect, Slot, Stack, Table

Throw: TypeAlias = tuple[tuple[int, ...], tuple[int, ...]]  # each seat's dice


class ClashKind(StrEnum):
    EMPTY = "empty"
    UNOPPOSED = "unopposed"
    SKIRMISH = "skirmish"
    BALANCE = "balance"
    GAMBLE = "gamble"
    STRENGTH = "strength"
    DUEL = "duel"


class Decision(StrEnum):
    ROLL = "roll"
    HOLD = "hold"
    FORCED = "forced"  # rolled without asking, as holding is forbidden this round


class DrawCause(StrEnum):
    DEAL = "deal"
    MUSTER = "muster"
    REFILL = "refill"


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    seat: Seat
    table: Table


@dataclass(frozen=True, slots=True)
class Drew(Event):
    seat: Seat
    cause: DrawCause
    count: int
    cards: Cards | None  # None for all but their owner


@dataclass(frozen=True, slots=True)
class OpeningThrow(Event):
    throws: tuple[Throw, ...]  # all but the last are ties
    leader: Seat


@dataclass(frozen=True, slots=True)
class RoundStarted(Event):
    round: int
    leader: Seat
    may_hold: bool


@dataclass(frozen=True, slots=True)
class EffectUsed(Event):
    seat: Seat
    hero: Card
    effect: Effect
    targets: tuple[Slot, ...]
    buried: Card | None  # a Volley's victim


@dataclass(frozen=True, slots=True)
class PassedAutomatically(Event):
    seat: Seat


@dataclass(frozen=True, slots=True)
class Clash(Event):
    """One lane's combat. A lane that is empty on both sides has no event."""

    round: int
    lane: Slot
    stacks: tuple[Stack, Stack]  # as they were before it
    strengths: tuple[int, int]
    kind: ClashKind
    edge: Seat | None
    decider: Seat | None  # who was asked to roll or hold
    decision: Decision | None
    throws: tuple[Throw, ...]  # all but the last are ties
    bonuses: tuple[int, int]  # added to each throw; zero without `gamble_adds_strength`
    winner: Seat | None
    losses: tuple[Cards, Cards]


@dataclass(frozen=True, slots=True)
class RanksClosed(Event):
    seat: Seat
    table: Table  # as it is now


EVENT_TYPES = (
    Dealt,
    Drew,
    OpeningThrow,
    RoundStarted,
    EffectUsed,
    PassedAutomatically,
    Clash,
    RanksClosed,
)


def redact(event: Event, seat: Seat | None) -> Event:
    if isinstance(event, Drew) and event.seat != seat:
        return Drew(event.seat, event.cause, event.count, None)
    return event
