"""A move as a client gives it: in notation, or in one game's structured form."""

from typing import Any

from strawberry import Maybe

from engine.games import GAMES
from server.api.schema.declaring import about, one_of
from server.api.schema.games import exposure_of


class MoveInput:
    """A move, in notation or in the structured form of its game."""

    notation: Maybe[str] = about(
        "A `Move.notation`, or a move as people type it, in English or Polish.", default=None
    )

    def spell(self) -> str:
        if self.notation:
            return self.notation.value
        forms = (getattr(self, game) for game in GAMES)
        return str(next(filter(None, forms)).value.spell())


def _add_structured_forms() -> None:
    maybe: Any = Maybe
    for game in GAMES:
        MoveInput.__annotations__[game] = maybe[exposure_of(game).move_input]
        setattr(MoveInput, game, about(f"A move in {game}, by its parts.", default=None))


_add_structured_forms()
one_of(MoveInput)
