"""The move generator. It works on bare integers and tuples, because speed is decided here."""

from collections.abc import Callable
from functools import cache, lru_cache

from engine.draughts.board import Board, Position, Square, squares_of
from engine.draughts.captures import PATH_LIMIT, CaptureSearch, Jumping, Ply
from engine.draughts.variant import Movement


class Generator:
    def __init__(self, board: Board, movement: Movement) -> None:
        self.board = board
        self.movement = movement
        # Both are indexed by whether White moves.
        self.jumping = (Jumping(board, movement, False), Jumping(board, movement, True))
        self._man_steps = (
            (self._steps_along(3, False), self._steps_along(2, False)),
            (self._steps_along(0, True), self._steps_along(1, True)),
        )
        reach = board.size if movement.kings_fly else 1
        self._king_steps = {
            start: [
                [
                    (bit, (1 << start | bit, 0, 1 << start | bit, (start, end)))
                    for end, bit in ray[:reach]
                ]
                for ray in rays
                if ray
            ]
            for start, rays in board.rays.items()
        }

    def moves(
        self, own: int, enemy: int, kings: int, white: bool, limit: float = PATH_LIMIT
    ) -> list[Ply]:
        """The legal moves. Where there is huffing, those that are an offence too."""
        capturers = self.capturers(own, enemy, kings, white)
        if not capturers:
            return self.steps(own, enemy, kings, white)
        search = CaptureSearch(self.jumping[white], capturers, own, enemy, kings, limit)
        if self.movement.huffing:
            return search.finished + search.cut_short + self.steps(own, enemy, kings, white)
        return search.allowed()

    def search(self, position: Position, guide: tuple[Square, ...] = ()) -> CaptureSearch:
        """Every capture, or those whose paths begin as `guide` does."""
        (own, enemy), kings, white = position.sides, position.kings, position.white_to_move
        capturers = self.capturers(own, enemy, kings, white) & (1 << guide[0] if guide else own)
        return CaptureSearch(self.jumping[white], capturers, own, enemy, kings, guide=guide)

    def steps(self, own: int, enemy: int, kings: int, white: bool) -> list[Ply]:
        """The moves that capture nothing."""
        empty = self.board.all ^ own ^ enemy
        short, long = self.board.shifts
        along_short, along_long = self._man_steps[white]
        kings &= own
        men = own ^ kings
        if white:
            plies = along_short(men & empty >> short) + along_long(men & empty >> long)
        else:
            plies = along_short(men & empty << short) + along_long(men & empty << long)
        if kings:
            for king in squares_of(kings):
                for ray in self._king_steps[king]:
                    for bit, ply in ray:
                        if not bit & empty:
                            break
                        plies.append(ply)
        return plies

    def capturers(self, own: int, enemy: int, kings: int, white: bool) -> int:
        """The pieces that can jump."""
        empty = self.board.all ^ own ^ enemy
        short, long = self.board.shifts
        # The squares next to an enemy that has room behind it, for each direction of the jump.
        up_left, up_right = (enemy & empty >> short) >> short, (enemy & empty >> long) >> long
        down_right, down_left = (enemy & empty << short) << short, (enemy & empty << long) << long
        kings &= own
        if self.movement.men_capture_backward:
            found = own & (up_left | up_right | down_right | down_left)
        else:
            up, down = up_left | up_right, down_right | down_left
            found = own & (up if white else down) | kings & (up | down)
        if kings and self.movement.kings_fly:
            while (up_left | up_right | down_right | down_left) & empty:
                up_left, up_right = (up_left & empty) >> short, (up_right & empty) >> long
                down_right, down_left = (down_right & empty) << short, (down_left & empty) << long
                found |= kings & (up_left | up_right | down_right | down_left)
        return found

    def can_move(self, own: int, enemy: int, kings: int, white: bool) -> bool:
        empty = self.board.all ^ own ^ enemy
        short, long = self.board.shifts
        up, down = empty >> short | empty >> long, empty << short | empty << long
        steppers = own & (up if white else down) or own & kings & (up | down)
        return bool(steppers or self.capturers(own, enemy, kings, white))

    def _steps_along(self, direction: int, white: bool) -> Callable[[int], list[Ply]]:
        """A function from the men that can step one way to their steps."""
        last_row = self.board.crowning_row(white)
        steps: dict[Square, Ply] = {
            start: (1 << start | bit, 0, bit & last_row, (start, end))
            for start, rays in self.board.rays.items()
            for end, bit in rays[direction][:1]
        }

        # The same few fronts of men come up again and again in a search.
        @lru_cache(maxsize=2048)
        def steps_of(men: int) -> list[Ply]:
            return [steps[man] for man in squares_of(men)]

        return steps_of


@cache
def generator_of(board: Board, movement: Movement) -> Generator:
    return Generator(board, movement)
