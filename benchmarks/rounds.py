"""Rounds, and what is made of their figures."""

import argparse
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from tqdm import trange

USUAL = 5


class Comparison(NamedTuple):
    """Medians of the rounds. The ratio is taken round by round, since a machine's speed drifts."""

    ours: float
    other: float
    ratio: float


def compare(ours: Sequence[float], other: Sequence[float]) -> Comparison:
    ratios = (one / another for one, another in zip(ours, other, strict=True))
    return Comparison(median(ours), median(other), median(ratios))


def counted(count: int, label: str) -> Iterable[int]:
    """A range with a progress bar, on a terminal."""
    return trange(count, desc=label, leave=False, disable=None)


def parser_for(name: str, about: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"./run bench {name}", description=about)
    parser.add_argument("--rounds", type=int, default=USUAL, choices=range(1, 50), metavar="N")
    return parser
