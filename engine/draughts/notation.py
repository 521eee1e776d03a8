"""Moves as people type them: reading one, and finding those that a sentence holds."""

import re
from dataclasses import dataclass
from itertools import pairwise

from engine.draughts.board import Board
from engine.text import fold

MAX_LENGTH = 200

_LETTERS = r"[a-h][0-9]"
_NUMBER = r"[0-9]{1,2}+(?![0-9])"
_MARK = r"[ \t]*+(?:->|[-x:*→])[ \t]*+"
_WORD = r" ++(?:to|na) ++"
_MOVE_NUMBER = r"[0-9]{1,3}(?:\.++|\))(?:[ \t]*+\.++)?[ \t]*+"
_HUFF = r"(?:huff|fuk|chuch|zabieram|zabierz|zdmuchuje|zdmuchnij):?[ \t]*+"

_TYPED = re.compile(
    rf"""(?:{_MOVE_NUMBER})?
    (?: {_HUFF} (?P<huff> {_LETTERS} | {_NUMBER} )
      | (?P<letters> {_LETTERS} (?: (?: {_MARK} | [ ](?:to|na)[ ] | [ ]? ) {_LETTERS} )+ )
      | (?P<numbers> {_NUMBER} (?: (?: {_MARK} | [ ] ) {_NUMBER} )+ )
    ) [ !?.]*""",
    re.VERBOSE,
)
_IN_SENTENCE = re.compile(
    rf"(?:^{_MOVE_NUMBER}|(?<![\w/+#]))(?:"
    rf"{_HUFF}{_LETTERS}"
    rf"|(?P<huff>{_HUFF}){_NUMBER}"
    rf"|{_LETTERS}(?:(?:{_MARK}|{_WORD}){_LETTERS})++"
    rf"|{_LETTERS}(?:[ \t]*+{_LETTERS})++"
    # Whole runs of digits, so that no part of a date or a phone number is taken for a move.
    rf"|(?P<numbers>[0-9]++(?:{_MARK}[0-9]++)++|[0-9]++(?:[ \t]++[0-9]++)++)"
    rf")"
)
_RUNS_ON = re.compile(r"[\w%/]|[.,][0-9]| ?[ap]\.?m\b")
_BEFORE_TIME = re.compile(r"\b(?:at|by|until|till|after|before|o|do|od|po|przed|godz\w{0,4}\.?) $")


@dataclass(frozen=True, slots=True)
class Typed:
    """The squares that a text names. They need not be on the board."""

    squares: tuple[str, ...]
    huff: bool


def read_move(text: str) -> Typed | None:
    """None if the text is not shaped like a move."""
    if len(text) > MAX_LENGTH:
        return None
    match = _TYPED.fullmatch(" ".join(fold(text).split()))
    if not match:
        return None
    if match["huff"]:
        return Typed((match["huff"].lstrip("0") or "0",), huff=True)
    if match["letters"]:
        return Typed(tuple(re.findall(_LETTERS, match["letters"])), huff=False)
    return Typed(tuple(_numbers(match["numbers"])), huff=False)


def find_moves(board: Board, sentence: str) -> list[tuple[int, int]]:
    bare = sentence.strip(" \t\n!?.")
    return [
        match.span()
        for match in _IN_SENTENCE.finditer(sentence)
        if not _RUNS_ON.match(sentence, match.end()) and _is_move(board, match, match[0] == bare)
    ]


def _is_move(board: Board, match: re.Match[str], alone: bool) -> bool:
    """Letter squares are never chat. Numbers often are, so they must look like a real move."""
    if match["huff"]:
        return alone or not board.lettered or match["huff"].startswith("huff")
    text = match["numbers"]
    if not text:
        return True
    if not re.fullmatch(rf"{_NUMBER}(?:\D+{_NUMBER})+", text):
        return False
    names = _numbers(text)
    pair = len(names) == 2
    if not all(name in board.by_name for name in names):
        return alone and pair and "0" not in names and bool(re.search("[-x]", text))
    steps = [board.distance(*hop) for hop in pairwise(board.by_name[name] for name in names)]
    if "x" in text:
        return alone or not pair or names[0] != names[1]  # 8x8 and 10x10 are boards
    if alone and pair:
        return True
    before = match.string[max(0, match.start() - 12) : match.start()]
    if _BEFORE_TIME.search(before):
        return False
    return min(steps) >= (1 if pair and ":" not in text else 2)


def _numbers(text: str) -> list[str]:
    return [str(int(number)) for number in re.findall("[0-9]+", text)]
