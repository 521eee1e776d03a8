"""The bytes of a PDN file as text. Files do not say how they are encoded."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A whole word outside ASCII, or a Cyrillic а, с, е or х that is used in a move.
_CYRILLIC = re.compile(rb"[\xc0-\xff]{4}|[\xc0\xc5\xd1\xe0\xe5\xf1][1-8]|[0-9][\xd5\xf5]")
# Letters in windows-1250, but control codes and rare signs in Latin-1.
_CENTRAL_EUROPEAN = re.compile(rb"[\x80-\x9f\xa3\xa5\xaf\xb3\xb9\xbf]")


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) // 8:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        if data.startswith(codecs.BOM_UTF8):
            return data.decode("utf-8-sig", "replace")
    if _CYRILLIC.search(data):
        return data.decode("cp1251", "replace")
    return data.decode("cp1250" if _CENTRAL_EUROPEAN.search(data) else "latin-1", "replace")
