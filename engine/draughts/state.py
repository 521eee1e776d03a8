"""What a game of draughts is made of. States and moves are stored by these field names."""

from dataclasses import dataclass
from enum import StrEnum

from engine.draughts.board import Position
from engine.draughts.variant import Colour
from engine.protocol import Outcome, Seat


class Ending(StrEnum):
    NO_PIECES = "no-pieces"
    BLOCKED = "blocked"
    NO_PROGRESS = "no-progress"
    REPETITION = "repetition"
    ENDGAME_LIMIT = "endgame-limit"


@dataclass(frozen=True, slots=True)
class Move:
    """A step, a capture or a huff. Squares are given by their names."""

    notation: str
    path: tuple[str, ...] = ()  # the start and every landing; empty for a huff
    victims: tuple[str, ...] = ()  # in the order in which they are jumped
    crowns: bool = False
    huffed: str | None = None


@dataclass(frozen=True, slots=True)
class State:
    position: Position
    ply: int = 0  # even while seat 1 is to move
    # The king steps since the last man move, capture or huff, each as 64 * start + end.
    king_steps: tuple[int, ...] = ()
    # The plies played in each of `draws.ENDGAMES`, -1 where it is not on the board.
    endgame_plies: tuple[int, ...] = ()
    offenders: int = 0  # the squares that may be huffed
    last_move: Move | None = None
    huffed: str | None = None  # by the last move, or just before it
    outcome: Outcome | None = None

    @property
    def to_move(self) -> Seat:
        return 2 if self.ply % 2 else 1

    @property
    def has_just_huffed(self) -> bool:
        return self.last_move is not None and self.last_move.huffed is not None


@dataclass(frozen=True, slots=True)
class View:
    """Draughts has no secrets, so a view holds the whole state.

    Only the rules read `state`. Its offenders follow from the moves that everybody saw, but
    noticing them is the player's task.
    """

    seat: Seat | None
    state: State

    @property
    def position(self) -> Position:
        return self.state.position

    @property
    def to_move(self) -> Seat:
        return self.state.to_move

    @property
    def last_move(self) -> Move | None:
        return self.state.last_move

    @property
    def huffed(self) -> str | None:
        """The square that was huffed by the last move, or just before it."""
        return self.state.huffed

    @property
    def quiet_plies(self) -> int:
        return len(self.state.king_steps)

    @property
    def outcome(self) -> Outcome | None:
        return self.state.outcome


@dataclass(frozen=True, slots=True)
class Piece:
    square: str
    file: int  # from 0, at White's left
    rank: int  # from 0, at White's side
    colour: Colour
    seat: Seat
    king: bool
