"""The battlefield as a picture: the enemy above, the viewer's army and hand below."""

from collections import Counter

from PIL import Image

from club.present.drawing import png
from club.present.words import Language
from club.present.zantar import sprites
from club.present.zantar.sprites import CARD_HEIGHT, CARD_WIDTH, FAINT, FIELD, GOLD, GROUND, TOKEN
from club.present.zantar.wording import card_name, percent, round_name, side_names, tell
from engine.zantar.cards import Stack, has_skirmisher, in_order
from engine.zantar.clash import Forecast
from engine.zantar.state import Phase
from engine.zantar.view import ArmyView, View

_MARGIN = 10
_TITLE = 42
_CAPTION = 26
_CAMP = CARD_HEIGHT + _CAPTION + 6  # reinforcements, beside the army's tally
_BADGE = 44
_FIELD = 2 * (TOKEN + CARD_HEIGHT + 4) + _BADGE
_TALLY_COLUMNS = 3
_TOKENS = CARD_WIDTH // TOKEN


def picture(view: View, language: Language) -> bytes:
    return png(_Painter(view, language).paint())


class _Painter:
    def __init__(self, view: View, language: Language) -> None:
        self.view = view
        self.language = language
        ruleset = view.ruleset
        self.columns = max(ruleset.lanes, ruleset.reinforcements + _TALLY_COLUMNS, 5)
        self.hand = Counter(view.hand if view.seat else ())
        rows = -(-len(self.hand) // self.columns)
        height = _TITLE + 2 * _CAMP + _FIELD + rows * CARD_HEIGHT + bool(rows) * _CAPTION + _MARGIN
        self.image = sprites.canvas(2 * _MARGIN + self.columns * CARD_WIDTH, height)

    def paint(self) -> Image.Image:
        own, enemy = side_names(self.view, self.language)
        field = _TITLE + _CAMP
        self._title()
        self._camp(self.view.enemy, enemy, _TITLE)
        self._battlefield(field)
        self._camp(self.view.own, own, field + _FIELD + 4)
        if self.hand:
            self._hand(field + _FIELD + _CAMP + 2)
        return self.image

    def _title(self) -> None:
        self.image.paste(sprites.label(round_name(self.view, self.language), 24), (_MARGIN + 3, 8))
        legend = sprites.label(tell(self.language, "picture-strength"), 19, FAINT)
        left = self.image.width - _MARGIN - legend.width - 3
        self.image.paste(legend, (left, 11))
        self.image.paste(sprites.shield(3, GROUND), (left - 32, 8))

    def _camp(self, army: ArmyView, name: str, top: int) -> None:
        ruleset = self.view.ruleset
        for column, slot in enumerate(ruleset.reinforcement_slots):
            left = _MARGIN + column * CARD_WIDTH
            self._centred(sprites.label(slot, 20), left, top)
            self._slot(army, ruleset.lanes + column, left, top + _CAPTION, GROUND)
        left = self.image.width - _MARGIN - _TALLY_COLUMNS * CARD_WIDTH + 16
        right = self.image.width - _MARGIN - 3
        self.image.paste(sprites.label(name, 22, GOLD), (left, top))
        tally = {
            "moves": army.moves_left,
            "hand": army.hand_size,
            "deck": army.deck_size,
            "buried": len(army.graveyard),
        }
        for row, (key, count) in enumerate(tally.items()):
            figure, y = sprites.label(str(count), 19), top + 28 + 25 * row
            self.image.paste(
                sprites.label(tell(self.language, f"tally-{key}"), 19, FAINT), (left, y)
            )
            self.image.paste(figure, (right - figure.width, y))
        y = top + 128
        self.image.paste(
            sprites.label(tell(self.language, "picture-generals"), 19, FAINT), (left, y)
        )
        for place in range(ruleset.generals_to_lose):
            crown = sprites.crown(lost=place < army.generals_lost)
            self.image.paste(crown, (right - (place + 1) * (crown.width - 2), y - 1))

    def _battlefield(self, top: int) -> None:
        view = self.view
        self.image.paste(sprites.colour_index(FIELD), (0, top, self.image.width, top + _FIELD))
        middle = top + 4 + TOKEN + CARD_HEIGHT
        for index, lane in enumerate(view.forecasts):
            left = (self.image.width - view.ruleset.lanes * CARD_WIDTH) // 2 + index * CARD_WIDTH
            self._boosts(view.enemy, index, left, top + 4)
            self._slot(view.enemy, index, left, middle - CARD_HEIGHT, FIELD)
            self.image.paste(sprites.lane_badge(lane.lane, *self._verdict(lane)), (left, middle))
            self._slot(view.own, index, left, middle + _BADGE, FIELD)
            self._boosts(view.own, index, left, middle + _BADGE + CARD_HEIGHT)

    def _verdict(self, lane: Forecast) -> tuple[str, str]:
        """The near side's chance of winning the lane, and its colour."""
        if not any(lane.odds) or self.view.phase is Phase.FINISHED:
            return "", sprites.DICE
        chance = lane.odds[self.view.side - 1]
        if lane.gambler and self.view.may_hold:  # the dice may never be thrown
            return f"{percent(chance)}?", sprites.CHOICE
        colour = sprites.WIN if lane.favoured == self.view.side else sprites.LOSE
        return percent(chance), colour if lane.favoured else sprites.DICE

    def _slot(self, army: ArmyView, index: int, left: int, top: int, ground: str) -> None:
        stack, marked = army.table[index], self.view.ruleset.slots[index] in army.marked
        if stack:
            sprite = self._card(stack, ground, spent=stack[0] in army.spent, marked=marked)
        else:
            sprite = sprites.empty_slot(ground, marked=marked)
        self.image.paste(sprite, (left, top))

    def _boosts(self, army: ArmyView, index: int, left: int, top: int) -> None:
        boosts = army.table[index][1:]
        shown = boosts
        if len(boosts) > _TOKENS:  # Generals and Heroes matter most, and sort last
            shown = in_order(boosts)[::-1][: _TOKENS - 1]
        tokens = [sprites.boost_token(card, spent=card in army.spent) for card in shown]
        if len(shown) < len(boosts):
            tokens.append(sprites.label("…", 22, ground=FIELD))
        left += (CARD_WIDTH - sum(token.width for token in tokens)) // 2
        for token in tokens:
            self.image.paste(token, (left, top))
            left += token.width

    def _hand(self, top: int) -> None:
        title = sprites.label(tell(self.language, "title-hand"), 19, FAINT)
        self.image.paste(title, (_MARGIN + 3, top))
        for place, (card, count) in enumerate(self.hand.items()):
            row, column = divmod(place, self.columns)
            x, y = _MARGIN + column * CARD_WIDTH, top + _CAPTION + row * CARD_HEIGHT
            self.image.paste(self._card((card,), GROUND), (x, y))
            if count > 1:
                copies = sprites.label(f"×{count}", 19, GOLD)
                self.image.paste(copies, (x + CARD_WIDTH - 4 - copies.width, y + 4))

    def _card(
        self, stack: Stack, ground: str, *, spent: bool = False, marked: bool = False
    ) -> Image.Image:
        by_dice = has_skirmisher(stack)
        strength = None if by_dice else self.view.ruleset.strength(stack)
        name = card_name(stack[0], self.language)
        return sprites.card_with_strength(
            stack[0], name, strength, ground, spent=spent, marked=marked
        )

    def _centred(self, sprite: Image.Image, left: int, top: int) -> None:
        self.image.paste(sprite, (left + (CARD_WIDTH - sprite.width) // 2, top))
