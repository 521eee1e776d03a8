"""Counting move paths, the usual proof that a move generator is right."""

from enum import StrEnum
from math import inf

from engine.draughts.board import Position
from engine.draughts.captures import Ply
from engine.draughts.generator import Generator
from engine.draughts.referee import victims_of


class Counting(StrEnum):
    """Which captures count as different moves."""

    PATHS = "paths"  # every list of landing squares
    ROUTES = "routes"  # every start, end and order of victims
    OUTCOMES = "outcomes"  # every start, end, set of victims and final piece


def perft(
    generator: Generator, position: Position, depth: int, counting: Counting = Counting.PATHS
) -> int:
    """The sequences of exactly `depth` plies. Draw rules are ignored, and no huff is taken."""
    moves, merges = generator.moves, counting is not Counting.PATHS

    def identity(ply: Ply) -> object:
        _, taken, crowns, path = ply
        if counting is Counting.ROUTES:
            return path[0], path[-1], victims_of(generator.board, path, taken)
        return path[0], path[-1], taken, crowns

    def count(own: int, enemy: int, kings: int, white: bool, depth: int) -> int:
        plies = moves(own, enemy, kings, white, inf)
        # Only paths of several jumps can be the same move.
        if merges and len(plies) > 1 and plies[0][1]:
            for ply in plies:
                if len(ply[3]) > 2:
                    plies = list({identity(each): each for each in plies}.values())
                    break
        if depth == 1:
            return len(plies)
        total = 0
        for moved, taken, crowns, _ in plies:
            total += count(
                enemy ^ taken, own ^ moved, kings & ~taken ^ crowns, not white, depth - 1
            )
        return total

    return count(*position.sides, position.kings, position.white_to_move, depth) if depth else 1
