"""Dark squares, with their pieces and the marks of the last move."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import TypeAlias

from PIL import Image, ImageDraw

from club.present.draughts.layout import Mark
from engine.draughts.variant import Colour

RGB: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True, slots=True)
class _Wood:
    face: RGB
    groove: RGB
    rim: RGB
    outline: RGB
    crown: RGB


LIGHT = (240, 221, 186)
DARK = (148, 100, 64)
TRAIL = (205, 178, 84)
_TRACE = (122, 96, 30)
_CROSS = (190, 30, 36)
_WOODS = {
    Colour.WHITE: _Wood(
        (253, 248, 236), (214, 198, 168), (196, 176, 140), (74, 52, 34), (176, 112, 8)
    ),
    Colour.BLACK: _Wood((48, 46, 52), (94, 92, 102), (24, 22, 26), (10, 8, 10), (250, 200, 70)),
}
# The pairs of colours that lie side by side.
EDGES = [
    *product([DARK, TRAIL], [wood.outline for wood in _WOODS.values()]),
    *product([TRAIL], [_TRACE, _CROSS]),
    *((wood.face, other) for wood in _WOODS.values() for other in (wood.groove, wood.crown)),
    *((wood.outline, other) for wood in _WOODS.values() for other in (wood.face, wood.rim)),
]
_SMOOTHING = 4
_CROWN = ((-48, 34), (-60, -30), (-26, 0), (0, -48), (26, 0), (60, -30), (48, 34))


@cache
def square(
    side: int, colour: Colour | None, king: bool, mark: Mark | None, *, numbered: bool
) -> Image.Image:
    large = side * _SMOOTHING
    image = Image.new("RGB", (large, large), DARK if mark is None else TRAIL)
    # A number needs the upper left corner.
    centre, radius = ((0.58, 0.575), 0.345) if numbered else ((0.5, 0.475), 0.4)
    pen = _Pen(ImageDraw.Draw(image), centre[0] * large, centre[1] * large, radius * large / 100)
    if colour:
        _piece(pen, _WOODS[colour], king)
    elif mark is Mark.START:
        pen.ring(80, 10, _TRACE)
    elif mark is Mark.LANDING:
        pen.disc(32, _TRACE)
    elif mark in (Mark.VICTIM, Mark.HUFFED):
        pen.cross(48, 24, _CROSS)
        if mark is Mark.HUFFED:
            pen.ring(96, 10, _CROSS)
    return image.reduce(_SMOOTHING)


@dataclass(frozen=True, slots=True)
class _Pen:
    """Draws around the centre of a piece, in hundredths of its radius."""

    draw: ImageDraw.ImageDraw
    x: float
    y: float
    unit: float

    def disc(self, radius: float, colour: RGB, down: float = 0) -> None:
        self.draw.circle(self._point(0, down), radius * self.unit, colour)

    def ring(self, radius: float, width: float, colour: RGB) -> None:
        self.draw.circle(self._point(0, 0), radius * self.unit, None, colour, self._width(width))

    def cross(self, reach: float, width: float, colour: RGB) -> None:
        for slope in (reach, -reach):
            ends = [self._point(-reach, -slope), self._point(reach, slope)]
            self.draw.line(ends, colour, self._width(width))

    def polygon(self, corners: tuple[tuple[int, int], ...], colour: RGB) -> None:
        self.draw.polygon([self._point(*corner) for corner in corners], colour)

    def _point(self, right: float, down: float) -> tuple[float, float]:
        return self.x + right * self.unit, self.y + down * self.unit

    def _width(self, width: float) -> int:
        return round(width * self.unit)


def _piece(pen: _Pen, wood: _Wood, king: bool) -> None:
    pen.disc(100, wood.outline, down=13)
    pen.disc(95, wood.rim, down=13)
    pen.disc(100, wood.outline)
    pen.disc(95, wood.face)
    if king:
        pen.ring(84, 6, wood.crown)
        pen.polygon(_CROWN, wood.crown)
    else:
        pen.ring(72, 6, wood.groove)
        pen.ring(44, 6, wood.groove)
