"""Shuffles and dice that anybody can check afterwards. docs/records.md gives the method."""

import hashlib
import hmac
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
_WORDS = 2**32


class Chance(Protocol):
    def shuffle(self, label: str, items: Sequence[T]) -> list[T]: ...

    def dice(self, label: str) -> Iterator[int]:
        """Throws of one six-sided die, as many as are needed."""


@dataclass(frozen=True, slots=True)
class CommittedChance:
    """Every draw follows from the secret, the seats' entropy and its label."""

    secret: bytes
    entropy: tuple[str, str] = ("", "")

    def shuffle(self, label: str, items: Sequence[T]) -> list[T]:
        words, shuffled = self._words(label), list(items)
        for last in range(len(shuffled) - 1, 0, -1):
            pick = _below(last + 1, words)
            shuffled[last], shuffled[pick] = shuffled[pick], shuffled[last]
        return shuffled

    def dice(self, label: str) -> Iterator[int]:
        words = self._words(label)
        while True:
            yield _below(6, words) + 1

    def _words(self, label: str) -> Iterator[int]:
        # Hashed apart, so that no text of one seat can pass for part of the other's.
        first, second = (_sha256(text) for text in self.entropy)
        for block in count():
            message = f"{first}\n{second}\n{label}\n{block}".encode()
            digest = hmac.digest(self.secret, message, "sha256")
            for start in range(0, 32, 4):
                yield int.from_bytes(digest[start : start + 4], "big")


def commitment(game_id: str, rule_set: Mapping[str, Any], secret: bytes) -> str:
    rules = json.dumps(rule_set, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return _sha256(f"{game_id}\n{rules}\n{secret.hex()}")


def chain_start(commitment: str, position: str | None, entropy: tuple[str, str]) -> str:
    """The chain's first link, which fixes all that was agreed before the first move."""
    return _sha256("\n".join([commitment, position or "", *map(_sha256, entropy)]))


def chain_link(head: str, seat: int, notation: str) -> str:
    return _sha256(f"{head}\n{seat}\n{notation}")


def _below(limit: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the limit would favour the low numbers.
    fair = _WORDS - _WORDS % limit
    return next(word for word in words if word < fair) % limit


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
