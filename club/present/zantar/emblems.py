"""The cards' emblems, as a few shapes on a square of 100 by 100."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, radians, sin
from typing import TypeAlias

from PIL.ImageDraw import ImageDraw

from engine.zantar.cards import UNIT_OF, Card

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Shape:
    points: Sequence[Point]
    stroke: float = 0  # the width of a line; 0 fills the outline instead
    cut: bool = False  # drawn in the colour of the ground


def _shape(path: str, stroke: float = 0, *, cut: bool = False) -> Shape:
    pairs = (point.split(",") for point in path.split())
    return Shape([(float(x), float(y)) for x, y in pairs], stroke, cut)


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> list[Point]:
    angles = map(radians, range(start, end + 1, 10))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def _turned(degrees: int, *shapes: Shape) -> list[Shape]:
    c, s = cos(radians(degrees)), sin(radians(degrees))

    def turn(point: Point) -> Point:
        x, y = point[0] - 50, point[1] - 50
        return 50 + x * c - y * s, 50 + x * s + y * c

    return [Shape([*map(turn, shape.points)], shape.stroke, shape.cut) for shape in shapes]


_PIKE = _shape("50,22 50,104", 5), _shape("50,-8 59,18 50,30 41,18")
_LINK = Shape([*_arc(50, 16, 15, 180, 360), *_arc(50, 30, 15, 0, 180), (35, 16)], 7)
SHIELD = [_shape("50,2 88,12 88,50 82,68 68,86 50,98 32,86 18,68 12,50 12,12")]
STAR = [Shape([_arc(50, 54, 22 if n % 2 else 52, n * 36 - 90, n * 36 - 90)[0] for n in range(10)])]
DIE = [
    _shape("14,14 86,14 86,86 14,86"),
    _shape("14,14 86,14 86,86 14,86 14,14", 14),
    *(Shape(_arc(at, at, 10), cut=True) for at in (27, 50, 73)),
]
_EMBLEMS = {
    Card.MEN_AT_ARMS: _turned(
        45,
        _shape("50,-12 59,2 59,68 41,68 41,2"),
        _shape("50,8 50,62", 2, cut=True),
        _shape("28,72 72,72", 8),
        _shape("50,72 50,96", 8),
        Shape(_arc(50, 100, 8)),
    ),
    Card.PIKEMEN: [*_turned(32, *_PIKE), *_turned(-32, *_PIKE)],
    Card.CAVALRY: [
        _shape(
            "26,96 30,78 44,62 48,50 38,52 24,64 14,62 8,52 22,32 34,18 36,2 48,13 62,16 76,28 "
            "85,48 88,72 86,96"
        ),
        Shape(_arc(36, 31, 4), cut=True),
    ],
    Card.LANCERS: _turned(
        20,
        _shape("32,14 32,102", 6),
        _shape("32,-8 39,14 25,14"),
        _shape("38,20 94,22 74,37 94,52 38,54"),
    ),
    Card.AXEMEN: _turned(
        25,
        _shape("50,4 50,102", 7),
        Shape([(50, 22), (64, 18), *_arc(56, 32, 34, -50, 50), (64, 46), (50, 42)]),
        Shape([(50, 42), (36, 46), *_arc(44, 32, 34, 130, 230), (36, 18), (50, 22)]),
    ),
    Card.PALADINS: [
        *SHIELD,
        _shape("44,18 56,18 56,36 74,36 74,48 56,48 56,80 44,80 44,48 26,48 26,36 44,36", cut=True),
    ],
    Card.ARCHERS: _turned(
        -45,
        Shape(_arc(22, 50, 52, -70, 70), 7),
        _shape("40,1 20,50 40,99", 3),
        _shape("6,50 92,50", 4),
        _shape("108,50 88,60 88,40"),
    ),
    Card.PEASANTS: _turned(
        20, Shape([(28, 4), *_arc(50, 28, 22, 0, 180)[::-1], (72, 4)], 7), _shape("50,0 50,102", 7)
    ),
    Card.GENERAL: [
        _shape("16,72 6,26 31,48 50,16 69,48 94,26 84,72"),
        _shape("16,78 84,78 84,90 16,90"),
        *(Shape(_arc(x, y, 7)) for x, y in ((7, 24), (50, 14), (93, 24))),
    ],
    Card.CAPTIVES: [*_turned(45, _LINK, _shape("50,32 50,68", 9)), *_turned(225, _LINK)],
}


def emblem(card: Card) -> list[Shape]:
    """Heroes and Skirmishers bear their unit's emblem."""
    return _EMBLEMS[UNIT_OF.get(card, card)]


def draw_shapes(
    draw: ImageDraw, shapes: Sequence[Shape], corner: Point, size: float, ink: str, ground: str
) -> None:
    for shape in shapes:
        points = [(corner[0] + x * size / 100, corner[1] + y * size / 100) for x, y in shape.points]
        colour, width = ground if shape.cut else ink, shape.stroke * size / 100
        if not width:
            draw.polygon(points, fill=colour)
            continue
        draw.line(points, fill=colour, width=round(width))
        for point in points:  # round joints and ends
            draw.circle(point, width / 2 - 0.5, fill=colour)
