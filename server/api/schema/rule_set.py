"""A rule set, and its rules in words."""

from collections.abc import Iterable

from strawberry import Private

from club.present import presenter
from club.present.presenter import presenter_of
from club.present.words import Language
from engine.protocol import SEATS, AnyRules
from server.api.schema.declaring import about, field, output
from server.api.schema.games import exposure_of
from server.api.schema.play import RuleParameters


@output
class Section:
    """A titled piece of plain text."""

    title: str = about("Its heading.")
    lines: list[str] = about("Its paragraphs or items.")


def sections(told: Iterable[presenter.Section]) -> list[Section]:
    return [Section(title=each.title, lines=list(each.lines)) for each in told]


@output
class RuleSet:
    """One way of playing one game. A game keeps the rule set that it was created with."""

    rules: Private[AnyRules]
    language: Private[Language]

    @field
    def key(self) -> str:
        """`table`, `table-huff`, `zantar`, `zantar-quick` and so on. A host may add more."""
        return str(self.rules.data["key"])

    @field
    def name(self) -> str:
        """What players call it."""
        return str(self.rules.data["name"][self.language])

    @field
    def game(self) -> str:
        """`draughts` or `zantar`. More games may be added."""
        return self.rules.game

    @field
    def summary(self) -> str:
        """The goal and the likely length, in two or three sentences."""
        return presenter_of(self.rules).introduction(self.language)

    @field
    def text(self) -> list[Section]:
        """The whole rules, with this rule set's parameters."""
        return sections(presenter_of(self.rules).rules_text(self.language))

    @field
    def seat_names(self) -> list[str]:
        """The words for seat 1 and seat 2, such as "White" and "Black"."""
        return [presenter_of(self.rules).seat_name(seat, self.language) for seat in SEATS]

    @field
    def parameters(self) -> RuleParameters:
        """The rules as values. In Zantar they include the cards and their balance."""
        return exposure_of(self.rules.game).parameters(rules=self.rules, language=self.language)

    @field
    def allows_conditional_moves(self) -> bool:
        """Whether the game has neither secrets nor chance, so that lines can be planned ahead."""
        return self.rules.open_information

    @field
    def allows_start_position(self) -> bool:
        """Whether `createGame` takes a `startPosition`."""
        return exposure_of(self.rules.game).takes_start_position

    @field
    def has_pdn(self) -> bool:
        """Whether its games can be exported as PDN, and continued from it."""
        return exposure_of(self.rules.game).has_pdn
