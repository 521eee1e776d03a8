"""One spelling for the many ways in which people type or save the same thing."""

import codecs
import unicodedata

# Cyrillic а, с, е and х look like the Latin letters that squares and captures are written with.
_LOOKALIKES = str.maketrans("ł×−асех", "lx-acex")
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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


def decode_saved(saved: bytes, code_page: str = "windows-1250") -> str:
    """A file's text, however an editor saved it. `code_page` is for one that is not Unicode."""
    for mark, encoding in _MARKS:
        if saved.startswith(mark):
            return saved.decode(encoding, "replace")
    even, odd = saved[:2000:2].count(0), saved[1:2000:2].count(0)
    if max(even, odd) > min(len(saved), 2000) // 8:
        return saved.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return saved.decode()
    except UnicodeDecodeError:
        return saved.decode(code_page, "replace")
