"""Checked reading of a rule set's data, with messages that a host can act on."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from engine.protocol import BadRuleSet

_KEY = re.compile(r"[a-z][a-z0-9-]{0,39}")


class Parameters:
    """Takes values out of one table of a rule set. `finish` refuses whatever was not asked for."""

    def __init__(self, data: object, prefix: str = "") -> None:
        if not isinstance(data, Mapping):
            raise BadRuleSet(f"{prefix.rstrip('.')} must be a table")
        self._data: Mapping[str, Any] = data
        self._prefix = prefix
        self._asked: set[str] = set()

    def value(self, name: str, default: object = None) -> Any:
        self._asked.add(name)
        value = self._data.get(name, default)
        if value is None:
            self._refuse_misspelling(name)
            raise BadRuleSet(f"{self._prefix}{name} is missing")
        return value

    def wrong(self, name: str, expected: str) -> BadRuleSet:
        return BadRuleSet(f"{self._prefix}{name} must be {expected}, not {self._data.get(name)!r}")

    def number(self, name: str, low: int, high: int, default: int | None = None) -> int:
        value = self.value(name, default)
        if type(value) is not int or not low <= value <= high:
            raise self.wrong(name, f"a whole number from {low} to {high}")
        return value

    def flag(self, name: str, default: bool | None = None) -> bool:
        value = self.value(name, default)
        if not isinstance(value, bool):
            raise self.wrong(name, "true or false")
        return value

    def choice(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        value = self.value(name, default)
        if not isinstance(value, str) or value.strip().lower() not in choices:
            raise self.wrong(name, f"one of {', '.join(choices)}")
        return value.strip().lower()

    def text(self, name: str, default: str | None = None) -> str:
        value = self.value(name, default)
        if not isinstance(value, str) or not 0 < len(value.strip()) <= 80:
            raise self.wrong(name, "text of 1 to 80 characters")
        return " ".join(value.split())

    def table(self, name: str, default: Mapping[str, Any] | None = None) -> "Parameters":
        return Parameters(self.value(name, default), f"{self._prefix}{name}.")

    def heading(self, game: str, version: int) -> dict[str, Any]:
        """What every rule set has: its key, game, version and names."""
        key = self.text("key").lower()
        if not _KEY.fullmatch(key):
            raise self.wrong("key", "up to 40 letters a-z, digits and hyphens")
        names = self.table("name")
        english = names.text("en")
        name = {"en": english, "pl": names.text("pl", english)}
        names.finish()
        return {
            "key": key,
            "game": self.choice("game", [game]),
            "version": self._version(version),
            "name": name,
        }

    def finish(self) -> None:
        for name in self._data:
            if name not in self._asked:
                close = get_close_matches(str(name).lower(), self._asked, 1)
                hint = f"; did you mean {close[0]}?" if close else ""
                raise BadRuleSet(f"{self._prefix}{name} is not a parameter{hint}")

    def _version(self, latest: int) -> int:
        version = self.value("version", latest)
        if type(version) is not int or version < 1:
            raise self.wrong("version", f"a whole number without quotes, such as {latest}")
        if version > latest:
            raise BadRuleSet(f"version {version} needs a newer Goniec: this one knows {latest}")
        return version

    def _refuse_misspelling(self, name: str) -> None:
        unasked = {str(key).lower(): key for key in self._data if key not in self._asked}
        for close in get_close_matches(name, unasked, 1, cutoff=0.85):
            raise BadRuleSet(f"{self._prefix}{name} is missing; is {unasked[close]} meant as it?")
