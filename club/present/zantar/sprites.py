"""The parts of a picture. Each is drawn large, smoothed, put into one palette and kept."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain

from PIL import Image, ImageColor, ImageDraw

from club.present.drawing import font
from club.present.zantar.emblems import DIE, SHIELD, STAR, Shape, draw_shapes, emblem
from engine.zantar.cards import HEROES, SKIRMISHERS, UNIT_OF, Card

CARD_WIDTH, CARD_HEIGHT = 124, 128  # with a margin, in which the latest move is marked
TOKEN = 30
GROUND, FIELD, INK, FAINT, GOLD = "#1b2428", "#2c4038", "#fbf5e6", "#9fb0a8", "#ffcc4d"
WIN, LOSE, DICE, CHOICE = "#2e8b4f", "#c0392f", "#5b6870", "#71439b"
_RED, _GREEN, _BLUE = "#a93a36", "#37793f", "#2f65a7"
# The three families of the balance share a colour each. The web client uses the same hues.
_COLOURS = {
    Card.MEN_AT_ARMS: _RED,
    Card.LANCERS: _RED,
    Card.PIKEMEN: _GREEN,
    Card.AXEMEN: _GREEN,
    Card.CAVALRY: _BLUE,
    Card.PALADINS: _BLUE,
    Card.ARCHERS: CHOICE,
    Card.PEASANTS: "#75664f",
    Card.GENERAL: "#a5691a",
    Card.CAPTIVES: DICE,
}
_SCALE = 3
_KEPT = 512  # of each kind of sprite


@cache
def _palette() -> Image.Image:
    """Every colour, and the blends along each kind of edge."""
    fills = dict.fromkeys([*_COLOURS.values(), WIN, LOSE, FAINT, GOLD])
    edges = [(fill, beside, 4) for fill in fills for beside in (INK, FIELD)]
    edges += [(INK, GROUND, 5), (FAINT, GROUND, 4), (GOLD, GROUND, 4), (GROUND, FIELD, 1)]
    edges += [(fill, GROUND, 3) for fill in _COLOURS.values()]
    colours = dict.fromkeys(
        tuple(
            a + (b - a) * step // steps
            for a, b in zip(ImageColor.getrgb(one), ImageColor.getrgb(another), strict=True)
        )
        for one, another, steps in edges
        for step in range(steps + 1)
    )
    palette = Image.new("P", (1, 1))
    palette.putpalette(list(chain.from_iterable(colours)))
    return palette


class _Sketch:
    """A sprite being drawn, addressed in the pixels of its final size."""

    def __init__(self, width: int, height: int, ground: str) -> None:
        self._image = Image.new("RGB", (width * _SCALE, height * _SCALE), ground)
        self._draw = ImageDraw.Draw(self._image)

    def box(
        self, box: Sequence[float], radius: int, fill: str | None, line: str | None = None
    ) -> None:
        corners = [edge * _SCALE for edge in box]
        self._draw.rounded_rectangle(corners, radius * _SCALE, fill, line, _SCALE)

    def text(self, x: float, y: float, text: str, size: int, ink: str, room: int = 1000) -> None:
        """Centred, and made smaller if it has no room."""
        size *= _SCALE
        while font(size, bold=True).getlength(text) > room * _SCALE:
            size -= _SCALE
        self._draw.text((x * _SCALE, y * _SCALE), text, ink, font(size, bold=True), "mm")

    def shapes(
        self, shapes: Sequence[Shape], x: float, y: float, size: int, ink: str, ground: str
    ) -> None:
        draw_shapes(self._draw, shapes, (x * _SCALE, y * _SCALE), size * _SCALE, ink, ground)

    def sprite(self) -> Image.Image:
        return self._image.reduce(_SCALE).quantize(palette=_palette(), dither=Image.Dither.NONE)


@cache
def colour_index(colour: str) -> int:
    return _Sketch(1, 1, colour).sprite().tobytes()[0]


def canvas(width: int, height: int) -> Image.Image:
    image = Image.new("P", (width, height), colour_index(GROUND))
    image.putpalette(_palette().getpalette() or [])
    return image


@lru_cache(_KEPT)
def card_face(card: Card, name: str, ground: str, *, spent: bool, marked: bool) -> Image.Image:
    sketch, colour = _slot(ground, marked=marked), _colour(card)
    sketch.box((5, 5, CARD_WIDTH - 5, CARD_HEIGHT - 5), 10, colour)
    lines = name.split(" ", 1)
    sketch.shapes(emblem(card), *((38, 22, 52) if card in UNIT_OF else (37, 28, 60)), INK, colour)
    for up, line in enumerate(reversed(lines)):
        sketch.text(CARD_WIDTH / 2, 108 - 19 * up, line, 19, INK, room=CARD_WIDTH - 16)
    if card in HEROES:
        sketch.shapes(STAR, 91, 9, 24, GROUND if spent else GOLD, colour)
    return sketch.sprite()


@lru_cache(_KEPT)
def card_with_strength(
    card: Card, name: str, strength: int | None, ground: str, *, spent: bool, marked: bool
) -> Image.Image:
    """A strength of None stands for a Skirmisher's die."""
    face = card_face(card, name, ground, spent=spent, marked=marked).copy()
    face.paste(shield(strength, _colour(card)), (8, 10))
    return face


@lru_cache(_KEPT)
def shield(strength: int | None, ground: str) -> Image.Image:
    sketch = _Sketch(29, 31, ground)
    if strength is None:
        sketch.shapes(DIE, 1, 0, 26, INK, GROUND)
    else:
        sketch.shapes(SHIELD, -1, 0, 31, INK, ground)
        sketch.text(14.5, 14, str(strength), 20, GROUND, room=21)
    return sketch.sprite()


@cache
def empty_slot(ground: str, *, marked: bool) -> Image.Image:
    sketch = _slot(ground, marked=marked)
    sketch.box((5, 5, CARD_WIDTH - 5, CARD_HEIGHT - 5), 10, ground, DICE)
    return sketch.sprite()


@cache
def boost_token(card: Card, *, spent: bool) -> Image.Image:
    sketch, colour = _Sketch(TOKEN, TOKEN, FIELD), _colour(card)
    sketch.box((1, 1, TOKEN - 1, TOKEN - 1), 6, colour)
    shapes = STAR if card in HEROES else DIE if card in SKIRMISHERS else emblem(card)
    ink = INK if card not in HEROES else GROUND if spent else GOLD
    sketch.shapes(shapes, 4, 4, TOKEN - 8, ink, colour)
    return sketch.sprite()


@cache
def crown(*, lost: bool) -> Image.Image:
    sketch = _Sketch(28, 26, GROUND)
    sketch.shapes(emblem(Card.GENERAL), 2, 1, 24, DICE if lost else GOLD, GROUND)
    if lost:
        sketch.text(14, 13, "×", 30, LOSE)
    return sketch.sprite()


@lru_cache(_KEPT)
def lane_badge(lane: str, verdict: str, colour: str) -> Image.Image:
    sketch = _Sketch(CARD_WIDTH, 44, FIELD)
    sketch.box((5, 3, CARD_WIDTH - 5, 41), 19, colour)
    sketch.box((5, 3, 43, 41), 19, INK)
    sketch.text(24, 22, lane, 27, GROUND)
    sketch.text(79, 22, verdict, 19, INK, room=68)
    return sketch.sprite()


@lru_cache(_KEPT)
def label(text: str, size: int, ink: str = INK, ground: str = GROUND) -> Image.Image:
    width, height = round(font(size, bold=True).getlength(text)) + 4, size + 6
    sketch = _Sketch(width, height, ground)
    sketch.text(width / 2, height / 2, text, size, ink)
    return sketch.sprite()


def _slot(ground: str, *, marked: bool) -> _Sketch:
    sketch = _Sketch(CARD_WIDTH, CARD_HEIGHT, ground)
    if marked:
        sketch.box((0.5, 0.5, CARD_WIDTH - 0.5, CARD_HEIGHT - 0.5), 14, GOLD)
    return sketch


def _colour(card: Card) -> str:
    return _COLOURS[UNIT_OF.get(card, card)]
