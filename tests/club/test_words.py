from collections import Counter

import pytest
from fluent.syntax import ast, parse

from club.present.times import duration, moment
from club.present.words import LOCALES, Language


def entries(language):
    texts = (path.read_text(encoding="utf-8") for path in (LOCALES / language).glob("*.ftl"))
    return [entry for text in texts for entry in parse(text).body]


def keys(language):
    return [entry.id.name for entry in entries(language) if isinstance(entry, ast.Message)]


@pytest.mark.parametrize("language", Language)
def test_every_catalogue_parses_and_no_key_is_given_twice(language):
    assert [entry.content for entry in entries(language) if isinstance(entry, ast.Junk)] == []
    assert [key for key, count in Counter(keys(language)).items() if count > 1] == []


def test_everything_exists_in_both_languages():
    assert set(keys(Language.EN)) == set(keys(Language.PL))


@pytest.mark.parametrize(
    ("seconds", "english", "polish"),
    [
        (0, "0 seconds", "0 sekund"),
        (61, "1 minute 1 second", "1 minuta 1 sekunda"),
        (22 * 3600 + 12 * 60 + 5, "22 hours 12 minutes", "22 godziny 12 minut"),
        (86400 + 59, "1 day", "1 dzień"),
    ],
)
def test_lengths_of_time(seconds, english, polish):
    assert [duration(seconds, language) for language in Language] == [english, polish]


def test_an_instant_is_local():
    assert moment(1801483200, "Europe/Warsaw", Language.PL) == "poniedziałek, 1 lutego, 13:00 CET"
