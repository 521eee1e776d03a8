"""The move generator. It works on bare integers and tuples, because speed is decided here."""

from functools import cache
from typing import TypeAlias

from engine.draughts.board import Board, Square, squares_of
from engine.draughts.variant import CaptureChoice, KingLanding, LastRow, Movement, VictimsLeave

# A move as (moved, taken, crowns, path). Playing it is three operations:
#     own ^ moved, enemy ^ taken, (kings & ~taken) ^ crowns
Ply: TypeAlias = tuple[int, int, int, tuple[Square, ...]]
_Jump: TypeAlias = tuple[int, list[tuple[Square, int]]]  # a victim, and the landings behind it

# A king among scattered men can have millions of paths. Real games have a few dozen at most.
PATH_LIMIT = 1000


class Generator:
    def __init__(self, board: Board, movement: Movement) -> None:
        self.board = board
        self.movement = movement
        self._man_steps = {
            white: tuple(
                (board.shifts[side ^ (not white)], self._steps(white, side)) for side in (0, 1)
            )
            for white in (True, False)
        }
        reach = board.size if movement.kings_fly else 1
        self._king_steps = {
            start: tuple(
                tuple(
                    (bit, (1 << start | bit, 0, 1 << start | bit, (start, end)))
                    for end, bit in ray[:reach]
                )
                for ray in rays
                if ray
            )
            for start, rays in board.rays.items()
        }

    def moves(
        self, own: int, enemy: int, kings: int, white: bool, limit: float = PATH_LIMIT
    ) -> list[Ply]:
        """The legal moves. Where there is huffing, those that are an offence too."""
        capturers = self.capturers(own, enemy, kings, white)
        if not capturers:
            return self.steps(own, enemy, kings, white)
        search = CaptureSearch(self, own, enemy, kings, white, limit=limit)
        captures = search.run(capturers)
        if self.movement.huffing:
            return captures + search.cut_short + self.steps(own, enemy, kings, white)
        return captures

    def steps(self, own: int, enemy: int, kings: int, white: bool) -> list[Ply]:
        """The moves that capture nothing."""
        empty = self.board.all ^ own ^ enemy
        men = own & ~kings
        plies = []
        for shift, table in self._man_steps[white]:
            movers = men & (empty >> shift if white else empty << shift)
            while movers:
                square = movers.bit_length() - 1
                movers ^= 1 << square
                plies.append(table[square])
        if own & kings:
            for king in squares_of(own & kings):
                for ray in self._king_steps[king]:
                    for bit, ply in ray:
                        if not bit & empty:
                            break
                        plies.append(ply)
        return plies

    def capturers(self, own: int, enemy: int, kings: int, white: bool) -> int:
        """The pieces that can jump."""
        empty = self.board.all ^ own ^ enemy
        left, right = self.board.shifts
        # The squares next to an enemy that has room behind it, for each direction of the jump.
        up_left, up_right = (enemy & empty >> left) >> left, (enemy & empty >> right) >> right
        down_right, down_left = (enemy & empty << left) << left, (enemy & empty << right) << right
        up, down = up_left | up_right, down_right | down_left
        kings &= own
        if self.movement.men_capture_backward:
            found = own & (up | down)
        else:
            found = own & (up if white else down) | kings & (up | down)
        if kings and self.movement.kings_fly:
            while (up_left | up_right | down_right | down_left) & empty:
                up_left, up_right = (up_left & empty) >> left, (up_right & empty) >> right
                down_right, down_left = (down_right & empty) << left, (down_left & empty) << right
                found |= kings & (up_left | up_right | down_right | down_left)
        return found

    def can_move(self, own: int, enemy: int, kings: int, white: bool) -> bool:
        empty = self.board.all ^ own ^ enemy
        left, right = self.board.shifts
        up, down = empty >> left | empty >> right, empty << left | empty << right
        steppers = own & (up if white else down) or own & kings & (up | down)
        return bool(steppers or self.capturers(own, enemy, kings, white))

    def _steps(self, white: bool, side: int) -> dict[int, Ply]:
        last_row = self.board.crowning_row(white)
        return {
            start: (1 << start | bit, 0, bit & last_row, (start, end))
            for start, rays in self.board.rays.items()
            for end, bit in rays[side if white else side + 2][:1]
        }


@cache
def generator_of(board: Board, movement: Movement) -> Generator:
    return Generator(board, movement)


class CaptureSearch:
    """One walk through the captures of a position.

    After `limit` landings the search is no longer `complete`. With a free choice it then stops,
    as what it has found is legal. Where the most pieces must be taken it has to go on, but follows
    only one of the paths that reach a square with the same victims.
    """

    def __init__(
        self,
        generator: Generator,
        own: int,
        enemy: int,
        kings: int,
        white: bool,
        *,
        limit: float = PATH_LIMIT,
        guide: tuple[Square, ...] = (),
    ) -> None:
        """With a `guide`, only paths that begin with those squares are followed."""
        board, movement = generator.board, generator.movement
        self._movement = movement
        self._rays = board.rays
        self._enemy, self._kings = enemy, kings
        self._empty = board.all ^ own ^ enemy
        self._last_row = board.crowning_row(white)
        forward = slice(0, 2) if white else slice(2, 4)
        self._man_directions = slice(4) if movement.men_capture_backward else forward
        self._most = movement.capture_choice is CaptureChoice.MOST_PIECES
        self._limit, self._guide = limit, guide
        self._seen: set[tuple[Square, Square, int, bool]] = set()
        self.landings = 0
        self.finished: list[Ply] = []
        self.cut_short: list[Ply] = []  # kept only where there is huffing

    @property
    def complete(self) -> bool:
        return self.landings <= self._limit

    def run(self, capturers: int) -> list[Ply]:
        """The finished captures among which the player may choose."""
        for start in squares_of(capturers):
            king = bool(self._kings >> start & 1)
            empty = self._empty | 1 << start
            self._follow((start,), self._jumps(start, king, 0, empty), king, 0, empty)
        if self._most and len(self.finished) > 1:
            most = max(len(ply[3]) for ply in self.finished)
            return [ply for ply in self.finished if len(ply[3]) == most]
        return self.finished

    def _follow(
        self, path: tuple[Square, ...], jumps: list[_Jump], king: bool, taken: int, empty: int
    ) -> None:
        movement = self._movement
        for victim, landings in jumps:
            now_taken = taken | victim
            now_empty = empty | victim if movement.victims_leave is VictimsLeave.AT_ONCE else empty
            arrivals = [self._land(*landing, king, now_taken, now_empty) for landing in landings]
            if king and movement.king_landing is KingLanding.GOING_ON:
                arrivals = [arrival for arrival in arrivals if arrival[2]] or arrivals
            for square, now_king, onward in arrivals:
                if len(path) < len(self._guide) and square != self._guide[len(path)]:
                    continue
                self.landings += 1
                if self.landings > self._limit and self._skips(
                    (path[0], square, now_taken, now_king)
                ):
                    continue
                now_path = (*path, square)
                if onward:
                    if movement.huffing:
                        self.cut_short.append(self._ply(now_path, now_taken, now_king))
                    self._follow(now_path, onward, now_king, now_taken, now_empty)
                else:
                    self.finished.append(self._ply(now_path, now_taken, now_king))

    def _land(
        self, square: Square, bit: int, king: bool, taken: int, empty: int
    ) -> tuple[Square, bool, list[_Jump]]:
        """The square, whether the piece is now a king, and how it can go on."""
        if not king and bit & self._last_row:
            if self._movement.last_row is LastRow.STOPS:
                return square, True, []
            king = self._movement.last_row is LastRow.GOES_ON_AS_KING
        return square, king, self._jumps(square, king, taken, empty)

    def _jumps(self, square: Square, king: bool, taken: int, empty: int) -> list[_Jump]:
        prey = self._enemy ^ taken
        rays = self._rays[square]
        if not (king and self._movement.kings_fly):
            return [
                (ray[0][1], [ray[1]])
                for ray in (rays if king else rays[self._man_directions])
                if len(ray) > 1 and ray[0][1] & prey and ray[1][1] & empty
            ]
        jumps = []
        for ray in rays:
            victim, landings = 0, []
            for step in ray:
                if step[1] & empty:
                    if victim:
                        landings.append(step)
                elif victim or not step[1] & prey:
                    break
                else:
                    victim = step[1]
            if landings:
                jumps.append((victim, landings))
        return jumps

    def _skips(self, progress: tuple[Square, Square, int, bool]) -> bool:
        if not self._most:
            return bool(self.finished)
        known = progress in self._seen
        self._seen.add(progress)
        return known

    def _ply(self, path: tuple[Square, ...], taken: int, king: bool) -> Ply:
        start, end = 1 << path[0], 1 << path[-1]
        crowns = (start & self._kings) ^ end if king else end & self._last_row
        return start ^ end, taken, crowns, path
