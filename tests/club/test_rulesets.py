from pathlib import Path

import pytest

import seeds
from club.rulesets import load_rule_sets
from engine.protocol import BadRuleSet
from tests.support.club import look, start_game

ZANTAR = (Path(seeds.__file__).parent / "rules/zantar.toml").read_text(encoding="utf-8")
FOUR_LANES = ZANTAR.replace("lanes = 5", "lanes = 4")


def save(folder, text, name="own.toml", **how):
    (folder / "rules").mkdir(exist_ok=True)
    (folder / "rules" / name).write_text(text, **{"encoding": "utf-8", **how})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1250"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_hosts_file_corrects_a_rule_set_however_it_was_saved(tmp_path, encoding, newline):
    save(tmp_path, FOUR_LANES, encoding=encoding, newline=newline, errors="replace")
    expected = {**load_rule_sets(None)["zantar"].data, "lanes": 4}
    assert load_rule_sets(tmp_path)["zantar"].data == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ZANTAR.replace("lanes = 5", "lanes = 9"), "lanes must be a whole number from 3 to 7"),
        (ZANTAR.replace("lanes = 5", "lanes 5"), r"line \d+"),
        ("", "game must be one of"),
        ("#" * 70_000, "over 64 KB"),
        (ZANTAR.replace("version = 1", 'version = "1"'), "without quotes, such as 1, not '1'"),
        (ZANTAR.replace("version = 1", "version = 99"), "version 99 needs a newer Goniec"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, cause):
    save(tmp_path, text)
    with pytest.raises(BadRuleSet, match=f"own.toml: .*{cause}"):
        load_rule_sets(tmp_path)


def test_two_files_cannot_share_a_key(tmp_path):
    save(tmp_path, ZANTAR, "a.toml")
    save(tmp_path, ZANTAR, "b.toml")
    with pytest.raises(BadRuleSet, match="another file"):
        load_rule_sets(tmp_path)


async def test_a_running_game_keeps_the_rules_it_began_with(club, ala, bob, tmp_path):
    old = await start_game(club, ala, bob, "zantar")
    save(tmp_path, FOUR_LANES)
    del club.rule_sets
    new = await start_game(club, ala, bob, "zantar")
    assert [(await look(club, ala, id)).rules.data["lanes"] for id in (old, new)] == [5, 4]


def test_the_clubs_own_games_come_first_and_a_hosts_additions_last(tmp_path):
    save(tmp_path, ZANTAR.replace('key = "zantar"', 'key = "a-new-one"'))
    keys = list(load_rule_sets(tmp_path))
    assert keys[:4] == ["table", "table-huff", "zantar", "zantar-quick"]
    assert keys[-1] == "a-new-one"
