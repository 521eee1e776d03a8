"""The whole rules in words, following a rule set's parameters."""

from club.present.presenter import Section
from club.present.words import Language
from club.present.zantar.wording import beats_line, card_name, card_note, effect_text, percent, tell
from engine.zantar.cards import HEROES, Card, has_skirmisher
from engine.zantar.clash import gamble_chance
from engine.zantar.ruleset import RuleSet


def introduction(ruleset: RuleSet, language: Language) -> str:
    # A rough guide, fitted to the standard and the quick rule set: a round costs a player about
    # three cards, and asks for their moves and a deployment.
    rounds = min(ruleset.round_limit, round(len(ruleset.cards) / 3)) or 1
    turns = rounds * (ruleset.moves_per_round + 1)
    return tell(
        language,
        "introduction",
        lanes=ruleset.lanes,
        generals=ruleset.generals_to_lose,
        rounds=rounds,
        turns=max(5 * round(turns / 5), 5),
    )


def rules_text(ruleset: RuleSet, language: Language) -> list[Section]:
    def rules(*keys: str) -> list[str]:
        return [tell(language, f"rule-{key}", **_figures(ruleset)) for key in keys if key]

    heroes = [
        f"{card_name(hero, language)} – {effect_text(ruleset, hero, language)}"
        for hero in HEROES
        if hero in ruleset.deck
    ]
    skirmishers = has_skirmisher(ruleset.deck)
    effect_cost = "effect-with-play" if ruleset.effect_with_play else "effect-apart"
    sections = {
        "goal": rules("goal", "limit"),
        "table": rules(
            "lanes", "reinforcements" if ruleset.reinforcements else "", "stack", "deal"
        ),
        "cards": rules("deck") + [_card_line(ruleset, card, language) for card in ruleset.deck],
        "balance": rules("edge") + _balance(ruleset, language),
        "moves": rules(
            "moves",
            "boost",
            "swap",
            "swap-limit" if ruleset.swaps_per_round else "",
            "place" if heroes else "",
            "pass",
        ),
        "heroes": heroes and rules("effect", effect_cost) + heroes,
        "combat": rules(
            "combat",
            "skirmish" if skirmishers else "",
            "balance",
            "gamble",
            "gamble-with-strength" if ruleset.gamble_adds_strength else "gamble-odds",
            "quiet" if ruleset.quiet_rounds else "",
            "strength",
            "duel",
            "losses",
        ),
        "deployment": rules("refill", "deploy", "ranks"),
        "orders": rules("orders", "order-examples", "order-answers"),
        "origin": rules("origin"),
    }
    return [
        Section(tell(language, f"title-{key}"), tuple(lines))
        for key, lines in sections.items()
        if lines
    ]


def _figures(ruleset: RuleSet) -> dict[str, str | int]:
    return {
        "lanes": ruleset.lanes,
        "reinforcements": ruleset.reinforcements,
        "slots": ", ".join(ruleset.reinforcement_slots),
        "hand": ruleset.starting_hand,
        "moves": ruleset.moves_per_round,
        "swaps": ruleset.swaps_per_round or 0,
        "generals": ruleset.generals_to_lose,
        "quiet": ruleset.quiet_rounds or 0,
        "limit": ruleset.round_limit,
        "cards": len(ruleset.cards),
        "chance": percent(gamble_chance(0)),
    }


def _card_line(ruleset: RuleSet, card: Card, language: Language) -> str:
    note = card_note(ruleset, card, language)
    return tell(language, "rule-card", card=card, note=note, count=ruleset.deck[card])


def _balance(ruleset: RuleSet, language: Language) -> list[str]:
    return [
        beats_line(card, beaten, language)
        for card in ruleset.deck
        if (beaten := [other for other in ruleset.beats[card] if other in ruleset.deck])
    ]
