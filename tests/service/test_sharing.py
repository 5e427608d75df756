"""Who a caller is, and how limits and threads are shared among callers."""

import asyncio
import threading
from concurrent.futures import Future
from contextvars import Context
from ipaddress import ip_network

import pytest

from tests.rules.hubs import stations_on_hubs
from ttrai import score
from ttrai_service.refusals import Reason, Refusal
from ttrai_service.right_of_way import CallerLeft
from ttrai_service.server.callers import Callers
from ttrai_service.settings import Limits, ServerSettings
from ttrai_service.sharing import FairPool, Shares, current_caller
from ttrai_service.workers import Workers


@pytest.mark.parametrize(
    ("held", "asked", "giving_way"),
    [
        ([("a", 1)] * 4, ("b", 1), [3]),
        ([("a", 1)] * 4, ("b", 2), [3, 2]),
        ([("a", 4)], ("b", 1), [0]),
        ([("a", 1)] * 4, ("a", 1), None),
        ([("a", 1)] * 4, ("b", 4), None),
        ([("a", 1), ("b", 1)] * 2, ("b", 1), None),
        ([("a", 2), ("b", 1), ("c", 1)], ("d", 1), None),
    ],
)
def test_only_a_caller_with_clearly_more_gives_way(held, asked, giving_way):
    shares, ended = Shares(4, Reason.BUSY, "full"), []

    def take(place, caller, amount):
        current_caller.set(caller)
        shares.take(amount, lambda: ended.append(place))

    for place, share in enumerate(held):
        Context().run(take, place, *share)
    if giving_way is None:
        with pytest.raises(Refusal):
            Context().run(take, None, *asked)
    else:
        Context().run(take, None, *asked)
    assert (ended, shares.used <= 4) == (giving_way or [], True)


def order_of(jobs, threads=1, leaving=(), **options):
    """The order in which (caller, name, subject) jobs run, if the first is stuck until all are queued."""
    order, go = [], threading.Event()

    async def ask(pool, caller, name, subject):
        current_caller.set(caller)
        await pool.run(lambda: (name == jobs[0][1] and go.wait(), order.append(name)), subject=subject)

    async def main():
        pool = FairPool("test", threads, **options)
        tasks = {job[1]: asyncio.create_task(ask(pool, *job)) for job in jobs}
        await asyncio.sleep(0)
        for name in leaving:
            tasks.pop(name).cancel()
        if threads > 1:
            await tasks[jobs[-1][1]]
        go.set()
        await asyncio.gather(*tasks.values())
        pool.close()

    asyncio.run(asyncio.wait_for(main(), 60))
    return order


def test_callers_take_turns_and_work_whose_caller_left_never_runs():
    jobs = [(name[0], name, None) for name in ("a1", "a2", "a3", "a4", "b1", "b2")]
    assert order_of(jobs, leaving=["a3"]) == ["a1", "b1", "a2", "b2", "a4"]


def test_a_caller_held_up_by_its_own_work_gets_another_thread_after_others():
    jobs = [("a", "large", None), ("a", "small", None), ("b", "other", None), ("a", "last", None)]
    assert order_of(jobs, threads=2, stagger_seconds=0.05) == ["other", "small", "last", "large"]


def test_a_stuck_subject_holds_one_thread():
    jobs = [("a", "first", "stuck"), ("a", "retry", "stuck"), ("a", "other", "free")]
    assert order_of(jobs, threads=2) == ["other", "first", "retry"]


def test_scoring_stops_when_its_caller_leaves():
    started, left, outcome = threading.Event(), threading.Event(), Future()

    def work():
        started.set()
        left.wait(60)
        try:
            outcome.set_result(score(stations_on_hubs()))
        except CallerLeft as error:
            outcome.set_result(error)

    async def main():
        workers = Workers(Limits())
        call = asyncio.create_task(workers.brief(work))
        await asyncio.to_thread(started.wait, 60)
        call.cancel()
        await asyncio.wait([call])
        left.set()
        await asyncio.wrap_future(outcome)
        workers.close()

    asyncio.run(asyncio.wait_for(main(), 60))
    assert isinstance(outcome.result(), CallerLeft)


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "address"),
    [
        ("ipv4:192.0.2.1:5000", "203.0.113.7", "192.0.2.1"),
        ("127.0.0.1", "203.0.113.7", "127.0.0.1"),
        ("10.0.0.5", "198.51.100.1, 203.0.113.7:80, 10.0.0.6", "203.0.113.7"),
        ("ipv6:%5B::ffff:10.0.0.5%5D:5000", "2001:db8::1", "2001:db8::1"),
        ("10.0.0.5", "anything at all", "10.0.0.5"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_a_trusted_proxy(peer, forwarded_for, address):
    callers = Callers(ServerSettings(trusted_proxies=(ip_network("10.0.0.0/8"),)))
    assert callers.address(peer, forwarded_for) == address


def test_one_subscribers_ipv6_addresses_are_one_caller():
    identity = Callers(ServerSettings()).identity
    one, same, other = (identity("", f"2001:db8:{end}", "") for end in (":1", ":2", "1::1"))
    assert one == same != other
