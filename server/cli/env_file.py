"""Reading a .env file, however an editor saved it."""

import codecs
import io
import re
import unicodedata
from pathlib import Path

from dotenv.parser import parse_stream

from server.cli.errors import CommandError

PREFIX = "GONIEC_"
LIMIT = 1 << 20
CURLY_QUOTES = re.compile(r"(=[ \t]*)[“„‘‚](.*)[”“’‘](?=[ \t]*(?:#.*)?$)", re.MULTILINE)


def read_env_file(path: Path) -> dict[str, str]:
    """The file's GONIEC_ variables. Other programs' lines are left alone; `$` is just a letter."""
    variables = {}
    for binding in parse_stream(io.StringIO(_text_of(path))):
        name, line = (binding.key or "").upper(), binding.original.string
        if name.startswith(PREFIX) and name.isidentifier() and binding.value is not None:
            variables[name] = binding.value
        elif (binding.error or binding.key) and PREFIX in line.upper():
            blank = line[: len(line) - len(line.lstrip())].count("\n")
            raise CommandError(
                f"Line {binding.original.line + blank} of {path} cannot be read. "
                "Write it as GONIEC_NAME=value, and close any quotes."
            )
    return variables


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(LIMIT + 1)
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from None
    if len(raw) > LIMIT:
        raise CommandError(f"{path} is over 1 MB, too large for a file of settings.")
    text = _decode(raw)
    if "\0" in text:
        raise CommandError(f"{path} is not a text file. Save it as UTF-8.")
    text = "".join(_plain(letter) for letter in text.replace("\r\n", "\n").replace("\r", "\n"))
    return CURLY_QUOTES.sub(r"\1'\2'", text.rstrip("\x1a"))


def _decode(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return raw.decode("utf-32", "replace")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", "replace")
    if b"\0" in raw[:2]:
        return raw.decode("utf-16-le" if raw[0] else "utf-16-be", "replace")
    # In an unknown code page a comment does no harm, and a value is refused when it is read.
    return raw.decode("utf-8", "replace")


def _plain(letter: str) -> str:
    """Pasting brings spaces that do not break and marks that do not show."""
    return {"Zs": " ", "Cf": ""}.get(unicodedata.category(letter), letter)
