import sys
from types import SimpleNamespace

from benchmarks import __main__ as bench


def test_a_name_runs_its_module_and_no_name_runs_the_table(monkeypatch):
    calls = []
    monkeypatch.setattr(bench, "catalogue", lambda: {"table": "", "other": ""})
    for name in ("table", "other"):
        module = SimpleNamespace(main=lambda words, name=name: calls.append((name, words)) or 3)
        monkeypatch.setitem(sys.modules, f"benchmarks.{name}", module)
    assert [bench.main(words) for words in ([], ["--quick"], ["other", "1"])] == [3, 3, 3]
    assert calls == [("table", []), ("table", ["--quick"]), ("other", ["1"])]


def test_an_unknown_name_gets_the_list(capsys):
    assert bench.main(["nothing"]) == 2
    listing = capsys.readouterr().err
    assert bench.catalogue()
    assert all(about and about in listing for about in bench.catalogue().values())
