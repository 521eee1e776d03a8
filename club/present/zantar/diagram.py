"""The battlefield as plain text, a lane to a row, narrow enough for a phone."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from textwrap import wrap

from club.present.words import Language
from club.present.zantar.wording import card_list, card_name, round_name, side_names, tell
from engine.zantar.cards import Cards, Stack, has_skirmisher
from engine.zantar.clash import Forecast
from engine.zantar.events import ClashKind
from engine.zantar.ruleset import RuleSet
from engine.zantar.view import View

WIDTH = 36
_COLUMN = 15
_RULE = "=" * WIDTH  # a rule of dashes or underscores would look like the start of a mail's quote


def diagram(view: View, language: Language) -> str:
    armies, names = (view.own, view.enemy), side_names(view, language)
    lines = [round_name(view, language), _row("", *names), _RULE]
    signs = {lane.lane: _sign(view, lane) for lane in view.forecasts}
    for index, slot in enumerate(view.ruleset.slots):
        if index == view.ruleset.lanes:
            lines.append(_RULE)
        own, enemy = [
            _cell(view.ruleset, army.table[index], army.spent, language, slot in signs)
            for army in armies
        ]
        lines += _rows(slot, own, enemy, signs.get(slot, "|"))
    lines += [_RULE, *_tally(view, language)]
    notes = [tell(language, "diagram-arrows"), tell(language, "diagram-dice")]
    if any(card in stack for army in armies for card in army.spent for stack in army.table):
        notes.append(tell(language, "diagram-spent"))
    for army, name in zip(armies, names, strict=True):
        if army.hand:
            notes.append(
                tell(language, "diagram-hand", side=name, cards=card_list(army.hand, language))
            )
    return "\n".join(lines + [line for note in notes for line in _wrapped(note, WIDTH)])


@lru_cache(maxsize=4096)  # a move changes few slots
def _rows(slot: str, own: tuple[str, ...], enemy: tuple[str, ...], sign: str) -> tuple[str, ...]:
    first, *rest = zip_longest(own, enemy, fillvalue="")
    return _row(slot, *first, sign), *(_row("", *row) for row in rest)


def _row(slot: str, own: str, enemy: str, sign: str = "|") -> str:
    return f"{slot:<3}{own:<{_COLUMN}} {sign} {enemy}".rstrip()


def _sign(view: View, lane: Forecast) -> str:
    if lane.kind is ClashKind.GAMBLE:
        return "G"
    if favoured := lane.favoured:
        return ">" if favoured == view.side else "<"
    return "=" if any(lane.odds) else "|"


@lru_cache(maxsize=4096)
def _cell(
    ruleset: RuleSet, stack: Stack, spent: Cards, language: Language, fights: bool
) -> tuple[str, ...]:
    lines: list[str] = []
    for index, card in enumerate(stack):
        name = "+" * bool(index) + card_name(card, language) + "*" * (card in spent)
        lines += _wrapped(name, _COLUMN, indent=" ")
    if stack and fights and not has_skirmisher(stack):
        lines.append(f"({tell(language, 'strength', strength=ruleset.strength(stack))})")
    return tuple(lines) or ("-",)


def _tally(view: View, language: Language) -> Iterator[str]:
    armies, fatal = (view.own, view.enemy), view.ruleset.generals_to_lose
    rows = {
        "moves": [str(army.moves_left) for army in armies],
        "hand": [str(army.hand_size) for army in armies],
        "deck": [str(army.deck_size) for army in armies],
        "buried": [str(len(army.graveyard)) for army in armies],
        "generals": [f"{army.generals_lost}/{fatal}" for army in armies],
    }
    for key, (own, enemy) in rows.items():
        yield f"{tell(language, f'tally-{key}'):<22}{own:>5} | {enemy}"


@lru_cache(maxsize=512)  # cards' names recur, and wrapping them was half of a diagram's work
def _wrapped(text: str, width: int, indent: str = "") -> tuple[str, ...]:
    return tuple(wrap(text, width, subsequent_indent=indent, break_on_hyphens=False))
