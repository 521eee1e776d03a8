"""The bytes of a PDN file as text. Files do not say how they are encoded."""

import re

from engine.text import decode_saved

# A whole word outside ASCII, or a Cyrillic а, с, е or х that is used in a move.
_CYRILLIC = re.compile(rb"[\xc0-\xff]{4}|[\xc0\xc5\xd1\xe0\xe5\xf1][1-8]|[0-9][\xd5\xf5]")
# Letters in windows-1250, but control codes and rare signs in Latin-1.
_CENTRAL_EUROPEAN = re.compile(rb"[\x80-\x9f\xa3\xa5\xaf\xb3\xb9\xbf]")


def decode(data: bytes) -> str:
    return decode_saved(data, _code_page(data))


def _code_page(data: bytes) -> str:
    if _CYRILLIC.search(data):
        return "cp1251"
    return "cp1250" if _CENTRAL_EUROPEAN.search(data) else "latin-1"
