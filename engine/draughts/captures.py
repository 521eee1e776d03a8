"""The walk through a position's captures."""

from typing import TypeAlias

from engine.draughts.board import Board, Square
from engine.draughts.variant import CaptureChoice, KingLanding, LastRow, Movement, VictimsLeave

# A move as (moved, taken, crowns, path). Playing it is three operations:
#     own ^ moved, enemy ^ taken, (kings & ~taken) ^ crowns
Ply: TypeAlias = tuple[int, int, int, tuple[Square, ...]]
_Jump: TypeAlias = tuple[int, int, Square]  # the victim's bit, the landing's bit, the landing

# Kings among scattered men can have many thousands of paths. Real games have a few dozen.
PATH_LIMIT = 1000


class Jumping:
    """One colour's rules of capture, in the form that is quickest to consult."""

    def __init__(self, board: Board, movement: Movement, white: bool) -> None:
        self.squares = board.all
        # Each square, its bit, and the path that starts there.
        self.by_bit_length = {square + 1: (square, 1 << square, (square,)) for square in board.rays}
        self.last_row = board.crowning_row(white)
        self.vacates = movement.victims_leave is VictimsLeave.AT_ONCE
        self.most = movement.capture_choice is CaptureChoice.MOST_PIECES
        self.lands_to_go_on = movement.king_landing is KingLanding.GOING_ON
        self.crowned_in_passing = (
            0 if movement.last_row is LastRow.GOES_ON_AS_MAN else self.last_row
        )
        self.crowning_stops = movement.last_row is LastRow.STOPS
        self.huffing = movement.huffing
        self._kings_fly = movement.kings_fly
        self._rays = board.rays
        self._short_king = self._short_jumps(slice(4))
        forward = slice(0, 2) if white else slice(2, 4)
        self._man = (
            self._short_king if movement.men_capture_backward else self._short_jumps(forward)
        )

    def jumps(self, square: Square, king: bool, prey: int, empty: int) -> list[_Jump]:
        """The single jumps from a square."""
        jumps = []
        if king and self._kings_fly:
            for ray in self._rays[square]:
                victim = 0
                for landing, bit in ray:
                    if bit & empty:
                        if victim:
                            jumps.append((victim, bit, landing))
                    elif victim or not bit & prey:
                        break
                    else:
                        victim = bit
        else:
            for jump in (self._short_king if king else self._man)[square]:
                if jump[0] & prey and jump[1] & empty:
                    jumps.append(jump)
        return jumps

    def _short_jumps(self, directions: slice) -> dict[Square, list[_Jump]]:
        return {
            square: [(ray[0][1], ray[1][1], ray[1][0]) for ray in rays[directions] if len(ray) > 1]
            for square, rays in self._rays.items()
        }


class CaptureSearch:
    """The captures of some pieces in one position.

    After `limit` landings the search is no longer `complete`. With a free choice it then stops,
    as what it has found is legal. Where the most pieces must be taken it has to go on, but follows
    only one of the paths that reach a square with the same victims.
    """

    def __init__(
        self,
        rules: Jumping,
        capturers: int,
        own: int,
        enemy: int,
        kings: int,
        limit: float = PATH_LIMIT,
        guide: tuple[Square, ...] = (),
    ) -> None:
        """With a `guide`, only paths that begin with those squares are followed."""
        self._rules = rules
        self._enemy = enemy
        self._kings = kings
        self._limit = limit
        self._guide = guide
        self._seen: set[tuple[Square, Square, int, bool]] = set()
        self.landings = 0
        self.finished: list[Ply] = []
        self.cut_short: list[Ply] = []  # kept only where there is huffing
        vacant = rules.squares ^ own ^ enemy
        while capturers:
            start, bit, path = rules.by_bit_length[capturers.bit_length()]
            capturers ^= bit
            king, empty = bit & kings != 0, vacant | bit
            self._follow(path, rules.jumps(start, king, enemy, empty), king, 0, empty)

    @property
    def complete(self) -> bool:
        return self.landings <= self._limit

    def allowed(self) -> list[Ply]:
        """The finished captures among which the player may choose."""
        # Mostly each landing has finished a capture, and then all are equally long.
        if self._rules.most and 1 < len(self.finished) < self.landings:
            most = max([len(ply[3]) for ply in self.finished])
            return [ply for ply in self.finished if len(ply[3]) == most]
        return self.finished

    def _follow(
        self, path: tuple[Square, ...], jumps: list[_Jump], king: bool, taken: int, empty: int
    ) -> None:
        rules = self._rules
        if king and rules.lands_to_go_on:
            jumps = self._going_on(jumps, taken, empty)
        if self._guide and len(path) < len(self._guide):
            jumps = [jump for jump in jumps if jump[2] == self._guide[len(path)]]
        start = 1 << path[0]
        for victim, end, square in jumps:
            now_taken = taken | victim
            now_king = king or end & rules.crowned_in_passing != 0
            self.landings += 1
            if self.landings > self._limit and self._skips(path[0], square, now_taken, now_king):
                continue
            now_path = path + (square,)  # noqa: RUF005 (unpacking would build a list first)
            crowns = (start & self._kings) ^ end if now_king else end & rules.last_row
            ply = (start ^ end, now_taken, crowns, now_path)
            now_empty = empty | victim if rules.vacates else empty
            if (now_king and not king and rules.crowning_stops) or not (
                onward := rules.jumps(square, now_king, self._enemy ^ now_taken, now_empty)
            ):
                self.finished.append(ply)
                continue
            if rules.huffing:
                self.cut_short.append(ply)
            self._follow(now_path, onward, now_king, now_taken, now_empty)

    def _going_on(self, jumps: list[_Jump], taken: int, empty: int) -> list[_Jump]:
        """Behind each victim, only the landings from which a king goes on, if there are any."""
        rules, prey = self._rules, self._enemy ^ taken
        going_on = [
            (victim, end, square)
            for victim, end, square in jumps
            if rules.jumps(square, True, prey ^ victim, empty | victim if rules.vacates else empty)
        ]
        victims = {victim for victim, _, _ in going_on}
        return going_on + [jump for jump in jumps if jump[0] not in victims]

    def _skips(self, start: Square, square: Square, taken: int, king: bool) -> bool:
        if not self._rules.most:
            return bool(self.finished)
        known = (start, square, taken, king) in self._seen
        self._seen.add((start, square, taken, king))
        return known
