"""A short fault run. `./run bench faults` is the full one."""

from benchmarks.faults.run import fault_run

ROLES = ("api", "api", "dispatcher", "games", "mail", "computer", "inbound")


async def test_one_fault_of_each_kind_breaks_no_promise(tmp_path):
    report = await fault_run(
        tmp_path, 7, 10, seed=1, roles=ROLES, tables=4, longest_fault=0.4, mail_grace_seconds=0.2
    )
    assert report.verdict.findings == []
    assert len(report.faults) == 10
    counts = report.verdict.counts
    assert min(counts["moves by API"], counts["moves by mail"]) > 0
    assert min(counts["games of draughts, finished"], counts["games of zantar, finished"]) > 0
