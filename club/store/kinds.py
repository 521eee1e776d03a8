"""Every kind of record, for the tools that read the whole store."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

import club
from club.store.record import Record


@cache
def record_kinds() -> Mapping[str, type[Record]]:
    """Found rather than listed, so that a new kind cannot be left out of backups."""
    for module in walk_packages(club.__path__, "club."):
        if not module.name.startswith("club.present."):
            import_module(module.name)
    return {kind.KIND: kind for kind in Record.__subclasses__()}


def kind_of(key: str) -> tuple[type[Record], str] | None:
    """A key's kind of record and its id, if it is a record's."""
    name, _, id = key.partition(":")
    kind = record_kinds().get(name)
    return (kind, id) if kind and id else None
