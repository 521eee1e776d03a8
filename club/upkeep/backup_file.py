"""The backup file: gzip of JSON lines. A heading, then items, then a count that closes it."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Self

import msgspec
from msgspec import Struct

from club.store.record import FORMAT
from club.store.snapshot import Item

MARK = "goniec-backup"
VERSION = 1
_LONGEST_LINE = 64 * 1024 * 1024


class BadBackup(Exception):
    """The message says why, for the host."""


class _Versions(Struct):
    format: str
    version: int
    store_format: int


class Heading(_Versions):
    goniec: str
    taken_at: float
    secret: str
    rule_files: dict[str, bytes]


class Writer:
    def __init__(self, file: IO[bytes], heading: Heading) -> None:
        self._file = gzip.GzipFile("", "wb", 6, file)
        self._count = 0
        self._line(heading)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with self._file:
            if failure is None:
                self._line(self._count)

    def add(self, item: Item) -> None:
        self._line(item)
        self._count += 1

    def _line(self, value: Struct | int) -> None:
        self._file.write(msgspec.json.encode(value) + b"\n")


def read_heading(path: Path) -> Heading:
    first = next(_lines(path), b"")
    try:
        versions = msgspec.json.decode(first, type=_Versions)
        if versions.format == MARK and (
            versions.version > VERSION or versions.store_format > FORMAT
        ):
            raise BadBackup("it was made by a newer Goniec. Install that version or a later one")
        return msgspec.json.decode(first, type=Heading)
    except (msgspec.DecodeError, UnicodeError):
        raise BadBackup("it is not a Goniec backup") from None


def read_items(path: Path) -> Iterator[Item]:
    """Only reaching the end shows that the file is whole."""
    decoder = msgspec.json.Decoder(Item | int)
    lines, count, end = _lines(path), 0, None
    next(lines)
    for line in lines:
        try:
            read = decoder.decode(line)
        except (msgspec.DecodeError, UnicodeError):
            raise BadBackup(f"it is damaged at item {count + 1}") from None
        if isinstance(read, int):
            end = read
        else:
            count += 1
            yield read
    if end != count:
        raise BadBackup("it is cut short")


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            if file.read(2) != b"\x1f\x8b":
                raise BadBackup("it is not a Goniec backup, or it has been unpacked")
        with gzip.open(path) as lines:
            yield from iter(lambda: lines.readline(_LONGEST_LINE), b"")
    except EOFError:
        raise BadBackup("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise BadBackup("it is damaged") from None
    except OSError as error:
        raise BadBackup(error.strerror or "it cannot be read") from None
