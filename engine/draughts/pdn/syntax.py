"""Splitting PDN text into games: their tags and main lines. One pass, no rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from engine.protocol import BadOpening

MAX_NESTING = 1000

_LETTERS = r"[a-hасе][1-8]"
_NUMBER = r"[0-9]{1,2}+(?![0-9])"
_DASH = r"[-‐‑‒–—−]"
_MARK = rf"[ ]{{0,2}}(?:{_DASH}|[x:×х])\s{{0,3}}"
_MOVE = rf"(?:{_LETTERS}(?:(?:{_MARK})?{_LETTERS})++|{_NUMBER}(?:{_MARK}{_NUMBER})++)"
_HALF = r"(?:1/2|½|0[.,]5)"
_TO = rf"[ ]?{_DASH}[ ]?"
_RESULT = rf"(?:[012]{_TO}0|0{_TO}[12]|1{_DASH}1|{_HALF}{_TO}{_HALF})"
_QUOTE = '["“”„]'
_TAG_END = rf"{_QUOTE}[ \t]*+\]"
# As the standard has it or, failing that, with quotes and backslashes that nobody escaped.
_VALUE = r'(?:\\.|[^"\\\n])*+|.*?'
_TOKEN = re.compile(
    rf"""(?P<space> [\s\ufeff\u200b\x00\x1a]++ )
    | (?P<result> \* | {_RESULT} (?! [-0-9x:] ) )
    | (?P<move> {_MOVE} )
    | (?P<number> [0-9]++ [ ]? [.…]++ )
    | (?P<tag> \[ [ \t]*+ (?P<name> \w++ ) [ \t]*+ {_QUOTE} (?P<value> {_VALUE} ) {_TAG_END} )
    | (?P<comment> \{{ )
    | (?P<setup> /FEN [ \t]*+ " (?P<fen> [^"\n]*+ ) " [ \t]*+ / )
    | (?P<remark> %[^\n]*+ | [!?]++ | \( [!?]++ \) | \$[0-9]++ | [.…]++ )
    | (?P<open> \( )
    | (?P<close> \) )
    | (?P<junk> \[[^\n]*+ | [^\s(){{]++ )""",
    re.VERBOSE | re.IGNORECASE,
)
_HUFF = re.compile(r"\[%huff\s++(\w{1,3})\s*+\]", re.IGNORECASE)
# A comment that nobody closed must not swallow the games after it.
_COMMENT_END = re.compile(r'\}|\n(?=[ \t]*+\n\[[A-Z]\w*+ ++")|\Z')
_NEXT_GAME = re.compile(r"\s*+(?:\[|\Z)")
_NEXT_TAG = re.compile(r"\s*+\[")
_LINE = re.compile(r"[^\n{%]*+")
_NUMBERED_MOVE = re.compile(rf"[0-9]\.[. ]{{0,5}}{_MOVE}", re.IGNORECASE)
_OPENING_MOVE = re.compile(rf"{_MOVE}|[0-9]{{1,3}}\.", re.IGNORECASE)
_PROSE = re.compile(r"[^\W\d_]{3}|^[-=_#~*+ ]{3,}$")


class Kind(Enum):
    MOVE = auto()
    HUFF = auto()
    SETUP = auto()


@dataclass(frozen=True, slots=True)
class Action:
    kind: Kind
    text: str
    line: int


@dataclass(slots=True)
class Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)  # by their names in lower case
    actions: list[Action] = field(default_factory=list)  # up to the flaw, if there is one
    flaw: BadOpening | None = None  # the first thing that could not be read


def read_games(text: str) -> Iterator[Game]:
    """A game that cannot be read has a `flaw`, and spoils none of the others."""
    return _Reader(re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text)).games()


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._line = 1
        self._game: Game | None = None
        self._in_body = False
        self._after_blank_line = False
        self._variations: list[int] = []  # the line on which each open one began
        self._judged_line = 0  # the last that was tried as a title

    def games(self) -> Iterator[Game]:
        while token := _TOKEN.match(self._text, self._at):
            kind, end = token.lastgroup, token.end()
            if kind == "space":
                self._after_blank_line = token[0].count("\n") > 1
            elif kind == "comment":
                end = self._comment(end)
            elif kind == "tag":
                yield from self._tag(token["name"].lower(), token["value"])
            elif self._game is None and (title_end := self._title_end()):
                end = title_end
            elif self._ends_game(token):
                # A second ending, as in "1-0 *", is no game of its own.
                yield from self._finish()
            elif kind != "remark":
                yield from self._body(token)
            self._line += self._text.count("\n", self._at, end)
            self._at = end
        yield from self._finish()

    def _tag(self, name: str, value: str) -> Iterator[Game]:
        again = self._game and self._after_blank_line and name in self._game.tags
        if self._in_body or again:
            yield from self._finish()
        self._after_blank_line = False
        game = self._current()
        game.tags[name] = re.sub(r'\\(["\\])', r"\1", value)
        if name == "fen" and value.strip():
            game.actions.append(Action(Kind.SETUP, value, self._line))

    def _body(self, token: re.Match[str]) -> Iterator[Game]:
        kind = token.lastgroup
        if token[0].startswith("["):  # a broken tag, which may begin the next game
            if self._in_body and self._after_blank_line:
                yield from self._finish()
            self._flaw("pdn-unreadable", text=_excerpt(token[0]))
            return
        self._current()
        self._in_body = True
        if kind == "open":
            self._variations.append(self._line)
            if len(self._variations) > MAX_NESTING:
                self._flaw("pdn-too-deep", limit=MAX_NESTING)
        elif self._variations:
            if kind == "close":
                self._variations.pop()
        elif kind == "move":
            self._act(Kind.MOVE, " ".join(token[0].split()))
        elif kind == "setup":
            self._act(Kind.SETUP, token["fen"])
        elif kind != "number":
            self._flaw("pdn-unreadable", text=_excerpt(token[0]))

    def _comment(self, start: int) -> int:
        closing = _COMMENT_END.search(self._text, start)
        assert closing  # the end of the text matches too
        if closing[0] != "}":
            self._in_body = True
            self._flaw("pdn-unclosed", text="{")
        elif not self._variations:
            for square in _HUFF.findall(self._text, start, closing.start()):
                self._act(Kind.HUFF, square)
        return closing.end()

    def _ends_game(self, token: re.Match[str]) -> bool:
        if self._variations:
            return False
        if token.lastgroup == "result":
            return True
        # Some tournaments score in points of their own, such as 4-6.
        scored = self._game is not None and token[0] == self._game.tags.get("result")
        return scored and bool(_NEXT_GAME.match(self._text, token.end()))

    def _title_end(self) -> int | None:
        """Where the line ends, if it stands between games and is prose, not moves."""
        if self._judged_line == self._line:
            return None
        self._judged_line = self._line
        line = _LINE.match(self._text, self._at)
        assert line  # it matches nothing too
        if line[0].startswith(("[", "/")) or _NUMBERED_MOVE.search(line[0]):
            return None
        above_tags = _NEXT_TAG.match(self._text, line.end())
        if not _PROSE.search(line[0]) or (_OPENING_MOVE.match(line[0]) and not above_tags):
            return None
        return line.end()

    def _current(self) -> Game:
        if self._game is None:
            self._game = Game(self._line)
        return self._game

    def _act(self, kind: Kind, text: str) -> None:
        game = self._current()
        if game.flaw is None:
            game.actions.append(Action(kind, text, self._line))

    def _flaw(self, reason: str, line: int | None = None, **details: str | int) -> None:
        game = self._current()
        if game.flaw is None:
            game.flaw = BadOpening(reason, suggestions=(), line=line or self._line, **details)

    def _finish(self) -> Iterator[Game]:
        if self._variations:
            self._flaw("pdn-unclosed", self._variations[0], text="(")
        if self._game:
            yield self._game
        self._game, self._in_body, self._variations = None, False, []


def _excerpt(text: str) -> str:
    """Short, and safe to print on a terminal."""
    return "".join(c if c.isprintable() else "\N{REPLACEMENT CHARACTER}" for c in text[:30])
