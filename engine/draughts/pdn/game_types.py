"""The standard's numbers for the kinds of draughts."""

from dataclasses import dataclass, replace

from engine.draughts.variant import (
    CaptureChoice,
    Colour,
    KingLanding,
    LastRow,
    Movement,
    Setup,
    SquareNames,
    Variant,
    VictimsLeave,
)


@dataclass(frozen=True, slots=True)
class GameType:
    number: int
    setup: Setup
    movement: Movement
    capture_mark: str = "x"
    points: int = 1  # for a win

    def describes(self, variant: Variant) -> bool:
        return (self.setup, self.movement) == (variant.setup, variant.movement)


_SMALL = Setup(8, 3, SquareNames.LETTERS, Colour.WHITE)
_MOST = Movement(
    men_capture_backward=True,
    kings_fly=True,
    victims_leave=VictimsLeave.AT_END,
    capture_choice=CaptureChoice.MOST_PIECES,
    king_landing=KingLanding.ANY,
    last_row=LastRow.GOES_ON_AS_MAN,
    huffing=False,
)
_FREE = replace(_MOST, capture_choice=CaptureChoice.FREE)

INTERNATIONAL = GameType(20, Setup(10, 4, SquareNames.NUMBERS, Colour.WHITE), _MOST, points=2)
ENGLISH = GameType(
    21,
    Setup(8, 3, SquareNames.NUMBERS, Colour.BLACK),
    replace(_FREE, men_capture_backward=False, kings_fly=False, last_row=LastRow.STOPS),
)
RUSSIAN = GameType(
    25,
    _SMALL,
    replace(_FREE, king_landing=KingLanding.GOING_ON, last_row=LastRow.GOES_ON_AS_KING),
    capture_mark=":",
)
BRAZILIAN = GameType(26, _SMALL, _MOST)


def game_type_of(variant: Variant) -> GameType:
    """The type that describes the rules or, where none does, one that has their board."""
    for game_type in (INTERNATIONAL, ENGLISH, RUSSIAN, BRAZILIAN):
        if game_type.describes(variant):
            return game_type
    return BRAZILIAN if variant.setup.size == 8 else INTERNATIONAL


def game_type_tag(variant: Variant) -> str:
    size, first = variant.setup.size, variant.setup.first_move[0].upper()
    numbers = "N1" if variant.setup.first_move is Colour.BLACK else "N2"
    squares = "A0" if variant.setup.squares is SquareNames.LETTERS else numbers
    return f"{game_type_of(variant).number},{first},{size},{size},{squares},0"
