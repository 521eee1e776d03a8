"""The board in plain text."""

from club.present.draughts.layout import Cell, Mark, cells, coordinates
from club.present.words import Language, say
from engine.draughts.rules import DraughtsRules
from engine.draughts.state import View
from engine.draughts.variant import Colour


def diagram(rules: DraughtsRules, view: View, language: Language) -> str:
    size, lettered = rules.board.size, rules.board.lettered
    letters = {colour: say(language, f"draughts-letter-{colour}") for colour in Colour}
    grid = [["   "] * size for _ in range(size)]
    names: list[list[str]] = [[] for _ in range(size)]
    for cell in cells(rules, view):
        grid[cell.row][cell.column] = _text(cell, letters, lettered)
        names[cell.row].append(cell.name)

    edge = f"+{'-' * 3 * size}+"
    if lettered:
        files, ranks = coordinates(rules, view)
        rows = [f"{rank} |{''.join(row)}|" for rank, row in zip(ranks, grid, strict=True)]
        lines = [f"  {edge}", *rows, f"  {edge}", f"    {'  '.join(files)}"]
    else:
        # Beside each row stand its first and last numbers, for the squares that pieces cover.
        rows = [
            f"{row_names[0]:>2} |{''.join(row)}| {row_names[-1]}"
            for row_names, row in zip(names, grid, strict=True)
        ]
        lines = [f"   {edge}", *rows, f"   {edge}"]
    return "\n".join([*lines, say(language, "draughts-legend")])


def _text(cell: Cell, letters: dict[Colour, str], lettered: bool) -> str:
    if cell.colour:
        letter = letters[cell.colour].upper() if cell.king else letters[cell.colour]
        return f"[{letter}]" if cell.mark is Mark.END else f" {letter} "
    if cell.mark in (Mark.VICTIM, Mark.HUFFED):
        return "[#]"
    if cell.mark is Mark.START:
        return "[ ]"
    return " . " if lettered else f"{cell.name:>2} "
