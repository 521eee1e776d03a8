"""What a card does, told on its own, as the back of the card might tell it."""

from club.present.words import Language
from club.present.zantar.wording import beats_line, effect_text, tell
from engine.zantar.cards import HEROES, SKIRMISHERS, UNIT_OF, Card
from engine.zantar.ruleset import RuleSet


def card_text(ruleset: RuleSet, card: Card, language: Language) -> str:
    role = "hero" if card in HEROES else "skirmisher" if card in SKIRMISHERS else card.value
    unit, generals = UNIT_OF.get(card, card).value, ruleset.generals_to_lose
    sentences = [tell(language, "card-text", role=role, card=unit, generals=generals)]
    if card in HEROES:
        sentences.append(effect_text(ruleset, card, language))
    if beaten := [other for other in ruleset.beats[card] if other in ruleset.deck]:
        sentences.append(beats_line(card, beaten, language))
    return " ".join(sentences)
