"""Tell the order that calls must keep from the order that only a race gave them."""

from collections.abc import Sequence
from operator import itemgetter
from typing import TypeVar
from urllib.parse import urlsplit

from agent_testkit.cassette.traffic.exchange import Exchange, Lane, canonical

T = TypeVar("T")


def in_stable_order(exchanges: list[Exchange]) -> list[Exchange]:
    """Calls in the order they were made, but those that overlapped sorted by their content."""
    # A lane's first call counts from when the lane was set off, however late it got its turn.
    born: dict[Lane | None, float] = {
        e.lane: e.lane.born for e in exchanges if e.lane and e.lane.parent
    }
    waves = _waves([(born.pop(each.lane, each.began), each.finished, each) for each in exchanges])
    return [exchange for wave in waves for exchange in (_sorted(wave) if wave[1:] else wave)]


def _waves(spans: list[tuple[float, float, T]]) -> list[list[T]]:
    """Group what overlaps in time."""
    waves: list[list[T]] = []
    reached = float("-inf")
    for began, finished, item in sorted(spans, key=itemgetter(0)):
        if began >= reached:
            waves.append([])
        waves[-1].append(item)
        reached = max(reached, finished)
    return waves


def sequences_of(exchanges: Sequence[Exchange]) -> list[Lane | None]:
    """For each call, the outermost lane that made it as one step after another.

    A graph runs each node as a task of its own. One that ran alone only continues its parent.
    """
    inside: dict[Lane | None, list[tuple[float, float, Lane | None]]] = {}
    ends: dict[Lane, float] = {}
    for exchange in exchanges:
        lane = exchange.lane
        inside.setdefault(lane, []).append((exchange.began, exchange.finished, None))
        while lane and lane.parent and ends.get(lane, 0) < exchange.finished:
            ends[lane], lane = exchange.finished, lane.parent
    for lane, end in ends.items():
        inside.setdefault(lane.parent, []).append((lane.born, end, lane))
    alone = {wave[0] for spans in inside.values() for wave in _waves(spans) if not wave[1:]}

    def outermost(lane: Lane | None) -> Lane | None:
        while lane and lane in alone:
            lane = lane.parent
        return lane

    return [outermost(exchange.lane) for exchange in exchanges]


def _sorted(wave: list[Exchange]) -> list[Exchange]:
    lanes: dict[object, list[Exchange]] = {}
    for exchange in wave:
        lanes.setdefault(exchange.lane, []).append(exchange)
    return [call for lane in sorted(lanes.values(), key=_opening) for call in lane]


def _opening(lane: list[Exchange]) -> tuple[int, bytes, bytes]:
    request = lane[0].request
    if turn := request.conversation:
        return turn.length, canonical(turn.message.data)[:1000], request.identity
    return 0, canonical([request.head.data, request.body.data])[:1000], request.identity


def must_follow(exchanges: Sequence[Exchange]) -> dict[int, tuple[list[int], bool]]:
    """For a call's number: the calls to see first, and whether other work ran beside them.

    A model's request holds all that its answer depends on. Another service has state, so where
    calls to it came one after another, their order is part of the behaviour, but for that of reads.
    """
    found: dict[int, tuple[list[int], bool]] = {}
    since: dict[object, tuple[list[int], list[int]]] = {}
    for number, (exchange, lane) in enumerate(
        zip(exchanges, sequences_of(exchanges), strict=True), 1
    ):
        if exchange.request.wire or lane is None:
            continue
        method, _, url = exchange.request.url.partition(" ")
        key = lane, urlsplit(url).netloc
        write, reads = since.setdefault(key, ([], []))
        is_read = method in ("GET", "HEAD", "OPTIONS")
        if earlier := write if is_read else reads or write:
            found[number] = earlier, lane.parent is not None
        if is_read:
            reads.append(number)
        else:
            since[key] = [number], []
    return found
