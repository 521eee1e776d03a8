"""A progress bar for long work. It shows only on a terminal, and only after a second."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def progress_bar(title: str, total: int | None = None) -> Iterator[Callable[[int], object]]:
    with tqdm(desc=title, total=total, unit=" keys", disable=None, delay=1, leave=False) as bar:
        yield bar.update
