"""The board: its squares as bits, their names and the diagonals between them.

Each pair of rows is followed by one unused bit. That makes a diagonal step the same shift from
every square, and a step over the edge lands on no square at all.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NewType

Square = NewType("Square", int)  # the number of its bit
_FILES = "abcdefghij"
_DIRECTIONS = ((-1, 1), (1, 1), (-1, -1), (1, -1))  # White's forward ones first


def squares_of(mask: int) -> Iterator[Square]:
    while mask:
        lowest = mask & -mask
        yield Square(lowest.bit_length() - 1)
        mask ^= lowest


@dataclass(frozen=True, slots=True)
class Position:
    """Three sets of squares, and the side to move."""

    white: int
    black: int
    kings: int
    white_to_move: bool

    @property
    def sides(self) -> tuple[int, int]:
        """The pieces of the side to move, then its opponent's."""
        return (self.white, self.black) if self.white_to_move else (self.black, self.white)


class Board:
    """Files and ranks count from 0 at White's lower left corner."""

    def __init__(self, size: int, lettered: bool) -> None:
        self.size = size
        self.lettered = lettered
        self.shifts = (size // 2, size // 2 + 1)
        self.at = {
            (file, rank): Square((file + rank * (size + 1)) // 2)
            for file, rank in product(range(size), repeat=2)
            if (file + rank) % 2 == 0
        }
        self.place = {square: place for place, square in self.at.items()}
        self.all = sum(1 << square for square in self.place)
        self.ranks = tuple(
            sum(1 << square for square, (_, at) in self.place.items() if at == rank)
            for rank in range(size)
        )
        self.long_diagonal = sum(1 << self.at[step, step] for step in range(size))
        self.rays = {square: self._rays(square) for square in self.place}

        numbers = {
            str((size - 1 - rank) * size // 2 + file // 2 + 1): square
            for (file, rank), square in sorted(self.at.items(), key=lambda item: -item[0][1])
        }
        letters = {f"{_FILES[file]}{rank + 1}": square for (file, rank), square in self.at.items()}
        self.by_name = numbers | letters if size == 8 else numbers
        # In the order in which squares are written out.
        self.names = {square: name for name, square in (letters if lettered else numbers).items()}
        self.order = {square: index for index, square in enumerate(self.names)}

    def crowning_row(self, white: bool) -> int:
        return self.ranks[-1 if white else 0]

    def distance(self, start: Square, end: Square) -> int:
        """In steps along a diagonal; 0 if there is none between the two."""
        (file, rank), (end_file, end_rank) = self.place[start], self.place[end]
        steps = abs(end_rank - rank)
        return steps if steps == abs(end_file - file) else 0

    def between(self, start: Square, end: Square) -> int:
        """The squares that lie between two on one diagonal."""
        low, high = (start, end) if start < end else (end, start)
        shift = (high - low) // self.distance(start, end)
        return sum(1 << square for square in range(low + shift, high, shift))

    def _rays(self, square: Square) -> tuple[tuple[tuple[Square, int], ...], ...]:
        """In each direction, the squares up to the edge, each with its bit."""
        file, rank = self.place[square]
        lines = (
            (self.at.get((file + right * step, rank + up * step)) for step in range(1, self.size))
            for right, up in _DIRECTIONS
        )
        return tuple(tuple((to, 1 << to) for to in line if to is not None) for line in lines)


@cache
def board_of(size: int, lettered: bool) -> Board:
    return Board(size, lettered)
