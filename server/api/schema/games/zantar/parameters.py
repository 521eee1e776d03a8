"""A Zantar rule set's values."""

from strawberry import Private

from engine.zantar.rules import Zantar
from server.api.schema.declaring import field, output
from server.api.schema.games.zantar.cards import Card
from server.api.schema.play import RuleParameters


@output
class ZantarParameters(RuleParameters):
    """The values of a Zantar rule set."""

    rules: Private[Zantar]

    @field
    def cards(self) -> list[Card]:
        """Each kind of card in the deck, once, with its strength and its place in the balance."""
        ruleset = self.rules.ruleset
        return [Card(ruleset=ruleset, language=self.language, card=card) for card in ruleset.deck]

    @field
    def lanes(self) -> int:
        """How many lanes the battlefield has."""
        return self.rules.ruleset.lanes

    @field
    def reinforcements(self) -> int:
        """How many reinforcement slots each side has."""
        return self.rules.ruleset.reinforcements

    @field
    def starting_hand(self) -> int:
        """How many cards are dealt to each hand."""
        return self.rules.ruleset.starting_hand

    @field
    def moves_per_round(self) -> int:
        """How many moves each player has before combat."""
        return self.rules.ruleset.moves_per_round

    @field
    def swaps_per_round(self) -> int | None:
        """How many of them may be swaps. Null for no limit."""
        return self.rules.ruleset.swaps_per_round

    @field
    def generals_to_lose(self) -> int:
        """A player who has lost so many Generals loses."""
        return self.rules.ruleset.generals_to_lose

    @field
    def round_limit(self) -> int:
        """After so many rounds, losses decide."""
        return self.rules.ruleset.round_limit

    @field
    def quiet_rounds(self) -> int | None:
        """After so many rounds in a row with no loss, gambles must be rolled. Null for never."""
        return self.rules.ruleset.quiet_rounds

    @field
    def muster_cards(self) -> int:
        """How many cards a Muster draws."""
        return self.rules.ruleset.muster_cards

    @field
    def gamble_adds_strength(self) -> bool:
        """Whether each side of a gamble adds its strength to its dice."""
        return self.rules.ruleset.gamble_adds_strength

    @field
    def effect_with_play(self) -> bool:
        """Whether a Hero may use his effect in the move that plays him."""
        return self.rules.ruleset.effect_with_play
