"""One spelling for the many ways in which people type the same thing."""

import unicodedata

# Cyrillic а, с, е and х look like the Latin letters that squares and captures are written with.
_LOOKALIKES = str.maketrans("ł×−асех", "lx-acex")


def fold(text: str) -> str:
    """Lower case, no diacritics or invisible characters, one kind of dash and of space."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_LOOKALIKES)
    return "".join(map(_plain, letters))


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Mn", "Cf"):
        return ""
    return {"Pd": "-", "Zs": " "}.get(category, character)
