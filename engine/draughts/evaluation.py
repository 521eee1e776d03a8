"""What the computer thinks a quiet position is worth. A man counts 100."""

from functools import cache

from engine.draughts.generator import Generator


class Evaluator:
    def __init__(self, generator: Generator) -> None:
        board = generator.board
        self._king = 300 if generator.movement.kings_fly else 140
        self._long_diagonal = board.long_diagonal if generator.movement.kings_fly else 0
        self._centre = sum(
            1 << square
            for square, place in board.place.items()
            if all(2 <= coordinate < board.size - 2 for coordinate in place)
        )
        half = board.size // 2
        # For each colour: its back row, the far half of the board and the two rows before the last.
        self._zones = {
            white: (ranks[0], sum(ranks[half:]), sum(ranks[-3:]))
            for white, ranks in ((True, board.ranks), (False, board.ranks[::-1]))
        }

    def evaluate(self, own: int, enemy: int, kings: int, white: bool) -> int:
        """For the side to move."""
        ours, theirs = self._worth(own, kings, white), self._worth(enemy, kings, not white)
        # A lead counts for more on an emptier board, so the side ahead trades pieces.
        return ours - theirs + 300 * (ours - theirs) // (ours + theirs + 300)

    def _worth(self, pieces: int, kings: int, white: bool) -> int:
        back_row, far_half, near_crown = self._zones[white]
        men = pieces & ~kings
        worth = (
            100 * men.bit_count()
            + 9 * (men & back_row).bit_count()
            + 5 * (pieces & self._centre).bit_count()
            + 4 * (men & far_half).bit_count()
            + 14 * (men & near_crown).bit_count()
        )
        if kings := kings & pieces:
            worth += self._king * kings.bit_count() + (15 if kings & self._long_diagonal else 0)
        return worth


@cache
def evaluator_of(generator: Generator) -> Evaluator:
    return Evaluator(generator)
