"""From the squares that a player typed to a legal move, or to the rule that stands in the way."""

from collections.abc import Sequence
from itertools import pairwise

from engine.draughts.board import Board, Position, Square
from engine.draughts.captures import Ply
from engine.draughts.notation import Typed
from engine.draughts.referee import Referee
from engine.draughts.state import Move, State
from engine.draughts.variant import CaptureChoice, LastRow
from engine.protocol import AmbiguousMove, IllegalMove

MAX_SUGGESTIONS = 12


def match_move(referee: Referee, state: State, typed: Typed) -> Move:
    """Raises `IllegalMove` or `AmbiguousMove`. Whether the game is over is not asked."""
    board, position = referee.board, state.position
    for name in typed.squares:
        if name not in board.by_name:
            lettered = not name.isdigit() and board.size != 8
            raise IllegalMove("numbers-only" if lettered else "no-such-square", square=name)
    path = tuple(board.by_name[name] for name in typed.squares)
    if typed.huff:
        return _match_huff(referee, state, path[0])

    plies = referee.plies(position)
    for ply in plies:
        if ply[3] == path:
            return referee.move(position, ply)
    if not referee.lists_every_ply(position):
        if followed := referee.follow(position, path):
            return referee.move(position, followed)
        raise IllegalMove("full-path-needed")
    fitting = [ply for ply in plies if abbreviates(path, ply[3])]
    if not fitting:
        raise _Diagnosis(referee, position, plies, path).refusal()
    fitting.sort(key=lambda ply: plainness(board, ply))
    if len({ply[:3] for ply in fitting}) > 1:
        raise AmbiguousMove("ambiguous", suggestions=_suggest(referee, position, fitting))
    return referee.move(position, fitting[0])


def abbreviates(typed: Sequence[Square], path: Sequence[Square]) -> bool:
    """Whether `typed` is the start, any landings in order, and the end of `path`."""
    landings = iter(path[1:-1])
    same_ends = typed[0] == path[0] and typed[-1] == path[-1]
    return same_ends and all(square in landings for square in typed[1:-1])


def plainness(board: Board, ply: Ply) -> tuple[list[int], list[tuple[int, int]]]:
    """Of the paths to one result, the least by this key is the one recorded."""
    path = ply[3]
    return [board.distance(*jump) for jump in pairwise(path)], [board.place[at] for at in path]


def _match_huff(referee: Referee, state: State, square: Square) -> Move:
    if not referee.variant.movement.huffing:
        raise IllegalMove("no-huffing")
    if state.has_just_huffed:
        raise IllegalMove("one-huff")
    if not state.offenders >> square & 1:
        raise IllegalMove("no-offender", square=referee.board.names[square])
    return referee.huff(square)


def _suggest(referee: Referee, position: Position, plies: Sequence[Ply]) -> list[str]:
    """One path to each result first, so that a long list loses only repeats."""
    results: dict[tuple[int, int, int], Ply] = {}
    for ply in plies:
        results.setdefault(ply[:3], ply)
    chosen = plies if len(plies) <= MAX_SUGGESTIONS else [*results.values()][:MAX_SUGGESTIONS]
    return [referee.move(position, ply).notation for ply in chosen]


class _Diagnosis:
    """Why a path is no legal move. It never looks at the offenders, so it cannot betray a huff."""

    def __init__(
        self, referee: Referee, position: Position, plies: list[Ply], path: tuple[Square, ...]
    ) -> None:
        self._referee, self._position, self._path = referee, position, path
        self._board, self._movement = referee.board, referee.variant.movement
        self._plies = sorted(plies, key=lambda ply: [self._board.order[at] for at in ply[3]])
        self._own, self._enemy = position.sides
        self._king = bool(position.kings >> path[0] & 1)

    def refusal(self) -> IllegalMove:
        start = self._path[0]
        if self._enemy >> start & 1:
            return self._because("not-your-piece", [])
        if not self._own >> start & 1:
            return self._because("empty-square", [])
        of_piece = [ply for ply in self._plies if ply[3][0] == start]
        return self._capture_rule(of_piece) or self._because(self._step_rule(), of_piece)

    def _capture_rule(self, of_piece: list[Ply]) -> IllegalMove | None:
        path, captures = self._path, [ply for ply in self._plies if ply[1]]
        if not captures:
            return None
        if longer := [ply for ply in of_piece if ply[3][: len(path)] == path]:
            return self._because("must-go-on", longer)
        crowning = [ply for ply in of_piece if ply[1] and ply[2] and path[: len(ply[3])] == ply[3]]
        if crowning and not self._king and self._movement.last_row is LastRow.STOPS:
            return self._because("crowning-ends-move", crowning)
        if self._movement.huffing:
            return None
        if self._movement.capture_choice is CaptureChoice.MOST_PIECES and self._takes_fewer():
            return self._because("must-take-most", captures, count=captures[0][1].bit_count())
        if self._king and self._board.distance(*path[:2]):
            victim = self._board.between(*path[:2]) & self._enemy
            alike = [ply for ply in of_piece if victim == self._board.between(*ply[3][:2]) & ply[1]]
            free = not (self._own | self._enemy) >> path[1] & 1
            if (
                alike
                and free
                and self._movement.kings_fly
                and all(ply[3][1] != path[1] for ply in alike)
            ):
                return self._because("must-land-to-go-on", alike)
        return self._because("must-capture", captures)

    def _takes_fewer(self) -> bool:
        search = self._referee.generator.search(self._position, self._path[:1])
        return any(abbreviates(self._path, ply[3]) for ply in search.finished)

    def _step_rule(self) -> str:
        start, end = self._path[:2]
        distance = self._board.distance(start, end)
        if len(self._path) > 2:
            return "no-such-capture"
        if not distance:
            return "not-diagonal"
        if (self._own | self._enemy) >> end & 1:
            return "occupied"
        passed = self._board.between(start, end)
        backward = not self._king and (end > start) != self._position.white_to_move
        if backward and distance == 2 and passed & self._enemy:
            return "no-backward-capture"
        if passed & (self._own | self._enemy) and (distance == 2 or self._king):
            return "way-blocked"
        if backward:
            return "man-goes-forward"
        return "king-one-square" if self._king else "man-one-square"

    def _because(self, reason: str, plies: Sequence[Ply], **details: int) -> IllegalMove:
        names = self._board.names
        return IllegalMove(
            reason,
            suggestions=_suggest(self._referee, self._position, plies),
            start=names[self._path[0]],
            end=names[self._path[-1]],
            **details,
        )
