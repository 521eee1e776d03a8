"""A real RQ worker and dispatcher, in threads, while Redis and handlers misbehave."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import replace

import pytest
from rq import Worker
from rq.exceptions import StopRequested

from club.club import Club
from club.store import due
from club.store.connection import connect_sync
from tests.support.redis import RedisServer, wait_until
from worker import queue_worker
from worker.dispatcher import Dispatcher
from worker.queue_worker import QueueWorker


@pytest.fixture(autouse=True)
def _short_leases(monkeypatch):
    for module in (due, queue_worker):
        monkeypatch.setattr(module, "LEASE_SECONDS", 1)


@contextmanager
def in_thread(settings, start):
    """`start(club, runner)` returns a function that runs and one that stops it."""
    stops = []

    def main():
        with asyncio.Runner() as runner:
            club = Club(settings)
            run, stop = start(club, runner)
            stops.append(stop)
            with suppress(asyncio.CancelledError):
                run()
            runner.run(club.store.redis.aclose())

    thread = threading.Thread(target=main)
    thread.start()
    try:
        yield
    finally:
        with suppress(StopRequested):
            wait_until(lambda: stops)[0]()
        thread.join()


def dispatcher(club, runner):
    loop = runner.get_loop()
    task = loop.create_task(Dispatcher(club).run())
    return lambda: loop.run_until_complete(task), lambda: loop.call_soon_threadsafe(task.cancel)


def worker_of(queue, handler):
    async def chore(club, identifier):
        handler(identifier)
        await club.store.command("ZREM", f"due:{queue}", f"chore:{identifier}")

    def start(club, runner):
        worker = QueueWorker(club, runner, queue, {"chore": chore})
        return worker.serve, worker.stop

    return start


def add(server, queue, identifier):
    server.command("ZADD", f"due:{queue}", time.time(), f"chore:{identifier}")
    server.command("PUBLISH", "changes", f"due:{queue}")


def test_a_blocked_handler_keeps_its_lease_and_holds_up_no_other_queue(settings, redis_server):
    begun, combats, relief = [], [], threading.Event()

    def hang(identifier):
        begun.append(identifier)
        relief.wait(30)

    def claim():
        return redis_server.command("HGET", "claims:mail", "chore:letter").split()

    with (
        in_thread(settings, dispatcher),
        in_thread(settings, worker_of("mail", hang)),
        in_thread(settings, worker_of("games", combats.append)),
    ):
        add(redis_server, "mail", "letter")
        wait_until(lambda: begun)
        job, expiry, _ = claim()
        add(redis_server, "games", "combat")
        wait_until(lambda: combats and float(claim()[1]) > float(expiry) + 1.2)
        assert claim()[0] == job
        relief.set()
    assert (begun, combats) == (["letter"], ["combat"])


def test_work_goes_on_after_redis_is_killed_in_mid_job_and_while_read_only(settings):
    done = []
    with RedisServer("appendonly yes", "appendfsync always") as server:
        settings = replace(settings, redis_url=server.url)

        def handle(identifier):
            done.append(identifier)
            if len(done) == 1:
                server.kill()

        with in_thread(settings, dispatcher), in_thread(settings, worker_of("games", handle)):
            add(server, "games", "first")
            server.process.wait(30)
            server.start()
            wait_until(lambda: not server.command("ZCARD", "due:games"))
            server.command("CONFIG", "SET", "min-replicas-to-write", 1)
            wait_until(lambda: "errorstat_NOREPLICAS" in server.command("INFO", "errorstats"))
            server.command("CONFIG", "SET", "min-replicas-to-write", 0)
            add(server, "games", "second")
            wait_until(lambda: not server.command("ZCARD", "due:games"))
            with connect_sync(server.url) as connection:
                assert [worker.queue_names() for worker in Worker.all(connection)] == [["games"]]
        assert done == ["first", "first", "second"]
        assert server.command("KEYS", "rq:job:*") == server.command("KEYS", "claims:*") == []
