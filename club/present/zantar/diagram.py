"""The battlefield as plain text, a lane to a row, narrow enough for a phone."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from textwrap import wrap

from club.present.words import Language
from club.present.zantar.wording import card_list, card_name, round_name, side_names, tell
from engine.zantar.cards import SKIRMISHERS, Stack
from engine.zantar.clash import Forecast
from engine.zantar.events import ClashKind
from engine.zantar.view import ArmyView, View

WIDTH = 36
_COLUMN = 15
_RULE = "=" * WIDTH  # a rule of dashes or underscores would look like the start of a mail's quote


def diagram(view: View, language: Language) -> str:
    lines = [round_name(view, language), _row("", *side_names(view, language)), _RULE]
    signs = {lane.lane: _sign(view, lane) for lane in view.forecasts}
    for index, slot in enumerate(view.ruleset.slots):
        if index == view.ruleset.lanes:
            lines.append(_RULE)
        own, enemy = (
            _cell(view, army, army.table[index], language, fights=slot in signs)
            for army in (view.own, view.enemy)
        )
        rows = list(zip_longest(own, enemy, fillvalue=""))
        lines.append(_row(slot, *rows[0], signs.get(slot, "|")))
        lines += [_row("", *row) for row in rows[1:]]
    lines += [_RULE, *_tally(view, language)]
    notes = [tell(language, "diagram-arrows"), tell(language, "diagram-dice")]
    if any(card in army.spent for army in view.armies for stack in army.table for card in stack):
        notes.append(tell(language, "diagram-spent"))
    for army, name in zip((view.own, view.enemy), side_names(view, language), strict=True):
        if army.hand:
            notes.append(
                tell(language, "diagram-hand", side=name, cards=card_list(army.hand, language))
            )
    return "\n".join(lines + [line for note in notes for line in _wrapped(note, WIDTH)])


def _row(slot: str, own: str, enemy: str, sign: str = "|") -> str:
    return f"{slot:<3}{own:<{_COLUMN}} {sign} {enemy}".rstrip()


def _sign(view: View, lane: Forecast) -> str:
    if lane.kind is ClashKind.GAMBLE:
        return "G"
    if lane.favoured:
        return ">" if lane.favoured == view.side else "<"
    return "=" if any(lane.odds) else "|"


def _cell(
    view: View, army: ArmyView, stack: Stack, language: Language, *, fights: bool
) -> list[str]:
    lines: list[str] = []
    for index, card in enumerate(stack):
        name = "+" * bool(index) + card_name(card, language) + "*" * (card in army.spent)
        lines += _wrapped(name, _COLUMN, indent=" ")
    if stack and fights and SKIRMISHERS.keys().isdisjoint(stack):
        lines.append(f"({tell(language, 'strength', strength=view.ruleset.strength(stack))})")
    return lines or ["-"]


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
