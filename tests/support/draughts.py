"""Draughts rule sets and positions for tests."""

import json
import tomllib
from functools import cache
from pathlib import Path

from engine.draughts.fen import read_fen
from engine.draughts.rules import load

ROOT = Path(__file__).parents[2]
KEYS = ("table", "table-huff", "brazilian", "russian", "english", "international")
VECTORS = json.loads((ROOT / "tests/data/draughts-vectors.json").read_text(encoding="utf-8"))


def data_of(key):
    return tomllib.loads((ROOT / f"seeds/rules/{key}.toml").read_text(encoding="utf-8"))


@cache
def rules_of(key):
    return load(data_of(key))


class Table:
    """A game in progress, played by typing moves."""

    def __init__(self, key, fen=None, moves=()):
        self.rules = rules = rules_of(key) if isinstance(key, str) else key
        self.state = rules.referee.set_up(read_fen(rules.board, fen)) if fen else rules.start()
        self.played = []
        self.play(*moves)

    @property
    def view(self):
        return self.rules.view(self.state, self.state.to_move)

    @property
    def fen(self):
        return self.rules.fen(self.view)

    @property
    def legal(self):
        return [move.notation for move in self.rules.legal_moves(self.view)]

    def parse(self, text):
        return self.rules.parse_move(self.view, text)

    def play(self, *texts):
        for text in texts:
            self.played.append(self.parse(text))
            self.state = self.rules.apply(self.state, self.state.to_move, self.played[-1]).state
        return self
