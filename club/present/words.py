"""Everything a player reads comes from the Fluent catalogues in locales/."""

from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path

from fluent.runtime import FluentBundle, FluentResource

LOCALES = Path(__file__).parent / "locales"


class Language(StrEnum):
    EN = "en"
    PL = "pl"


@lru_cache(maxsize=4096, typed=True)  # most lines recur, and Fluent is slow
def say(language: Language, key: str, /, **details: str | int | float) -> str:
    bundle = _bundle(language)
    pattern = bundle.get_message(key).value
    if pattern is None:
        raise LookupError(f"{key} has no text in {language}")
    text, errors = bundle.format_pattern(pattern, details)
    if errors:
        raise LookupError(f"{key} in {language}: {errors[0]}")
    return str(text)


@cache
def _bundle(language: Language) -> FluentBundle:
    # Isolation marks would travel, unseen, into the moves that players copy.
    bundle = FluentBundle([language.value], use_isolating=False)
    for catalogue in sorted((LOCALES / language.value).glob("*.ftl")):
        bundle.add_resource(FluentResource(catalogue.read_text(encoding="utf-8")))
    return bundle
