"""Text from a file, however an editor saved it."""

import codecs


def decode_saved(saved: bytes) -> str:
    if saved.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return saved.decode("utf-16", "replace")
    try:
        return saved.decode("utf-8-sig")
    except UnicodeDecodeError:
        return saved.decode("windows-1250", "replace")
