"""The board as a PNG.

A picture is made for every turn, so it is only pasted together: each kind of square is drawn
once, large, then reduced and mapped to one shared palette.
"""

from functools import cache
from itertools import product

from PIL import Image, ImageDraw

from club.present.draughts import sprites
from club.present.draughts.layout import Mark, cells, coordinates
from club.present.drawing import font, png
from engine.draughts.rules import DraughtsRules
from engine.draughts.state import View
from engine.draughts.variant import Colour

_SIDES = {8: 76, 10: 66}  # of a square, by the size of the board
_LETTERED_MARGIN = 34
_NUMBERED_MARGIN = 10
_FRAME = (58, 40, 30)
_INK = (255, 246, 228)


def picture(rules: DraughtsRules, view: View) -> bytes:
    size, lettered = rules.board.size, rules.board.lettered
    side, margin = _SIDES[size], _LETTERED_MARGIN if lettered else _NUMBERED_MARGIN
    image = _empty_board(size, margin, coordinates(rules, view) if lettered else None).copy()
    for cell in cells(rules, view):
        tile = _tile(side, cell.colour, cell.king, cell.mark, None if lettered else cell.name)
        image.paste(tile, (margin + cell.column * side, margin + cell.row * side))
    return png(image)


@cache
def _empty_board(size: int, margin: int, labels: tuple[str, str] | None) -> Image.Image:
    side = _SIDES[size]
    width = size * side + 2 * margin
    image = Image.new("RGB", (width, width), _FRAME)
    draw = ImageDraw.Draw(image)
    draw.rectangle((margin, margin, width - margin - 1, width - margin - 1), sprites.LIGHT)
    for index, (file, rank) in enumerate(zip(*labels, strict=True) if labels else ()):
        middle = margin + index * side + side // 2
        for edge in (margin // 2, width - margin // 2):
            draw.text((middle, edge), file, _INK, font(23, bold=True), "mm")
            draw.text((edge, middle), rank, _INK, font(23, bold=True), "mm")
    return _in_palette(image)


@cache
def _tile(
    side: int, colour: Colour | None, king: bool, mark: Mark | None, number: str | None
) -> Image.Image:
    tile = sprites.square(side, colour, king, mark, numbered=number is not None).copy()
    if number:
        ink = _INK if mark is None else _FRAME
        ImageDraw.Draw(tile).text((2, 3), number, ink, font(17, bold=True), "lt")
    return _in_palette(tile)


def _in_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def _palette() -> Image.Image:
    """The flat colours, and the blends of those that meet at a smoothed edge."""
    edges = [
        *sprites.EDGES,
        *product([_INK], [_FRAME, sprites.DARK]),
        (_FRAME, sprites.TRAIL),
        (sprites.LIGHT, sprites.LIGHT),
    ]
    colours = dict.fromkeys(
        tuple(round(a + (b - a) * step / 6) for a, b in zip(*edge, strict=True))
        for edge in edges
        for step in range(7)
    )
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours for channel in colour])
    return image
