"""The board as one viewer sees it, square by square: what diagrams and pictures both draw."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from engine.draughts.board import Board, squares_of
from engine.draughts.rules import DraughtsRules
from engine.draughts.state import View
from engine.draughts.variant import Colour


class Mark(Enum):
    """A square's part in the last turn."""

    START = auto()
    PASSED = auto()
    LANDING = auto()
    END = auto()
    VICTIM = auto()
    HUFFED = auto()


class Cell(NamedTuple):
    """A dark square. Columns and rows count from the viewer's upper left corner."""

    name: str
    column: int
    row: int
    colour: Colour | None
    king: bool
    mark: Mark | None


def is_turned(rules: DraughtsRules, view: View) -> bool:
    """Whether Black is at the bottom. A spectator sits at White's side."""
    return view.seat is not None and rules.colour(view.seat) is Colour.BLACK


def cells(rules: DraughtsRules, view: View) -> Iterator[Cell]:
    """From left to right."""
    position, marks = view.position, _marks(rules, view)
    for column, row, name, bit in _places(rules.board, is_turned(rules, view)):
        white, black = position.white & bit, position.black & bit
        colour = Colour.WHITE if white else Colour.BLACK if black else None
        yield Cell(name, column, row, colour, bool(position.kings & bit), marks.get(name))


def coordinates(rules: DraughtsRules, view: View) -> tuple[str, str]:
    """The letters of the columns and the digits of the rows, on a lettered board."""
    return ("hgfedcba", "12345678") if is_turned(rules, view) else ("abcdefgh", "87654321")


@cache
def _places(board: Board, turned: bool) -> list[tuple[int, int, str, int]]:
    """Each square's column, row, name and bit."""
    last, places = board.size - 1, []
    for square, (file, rank) in board.place.items():
        column, row = (last - file, rank) if turned else (file, last - rank)
        places.append((column, row, board.names[square], 1 << square))
    return sorted(places)


def _marks(rules: DraughtsRules, view: View) -> dict[str, Mark]:
    board, move = rules.board, view.last_move
    marks: dict[str, Mark] = {}
    if move and move.path:
        for start, end in pairwise(board.by_name[name] for name in move.path):
            marks |= {board.names[at]: Mark.PASSED for at in squares_of(board.between(start, end))}
        marks |= dict.fromkeys(move.path, Mark.LANDING)
        marks |= dict.fromkeys(move.victims, Mark.VICTIM)
        marks[move.path[0]] = Mark.START
    if view.huffed:
        marks[view.huffed] = Mark.HUFFED
    if move and move.path:
        marks[move.path[-1]] = Mark.END
    return marks
