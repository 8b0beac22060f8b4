"""Tell the order that calls must keep from the order that only a race gave them."""

from collections.abc import Sequence
from operator import itemgetter
from urllib.parse import urlsplit

from agent_testkit.cassette.traffic.exchange import Exchange, Lane, canonical


def in_stable_order(exchanges: list[Exchange]) -> list[Exchange]:
    """Calls in the order they were made, but those that overlapped sorted by their content."""
    lanes = dict(zip(exchanges, sequences_of(exchanges), strict=True))
    # A parallel lane's first call counts from when it was set off, however late it got its turn.
    born: dict[Lane | None, float] = {
        lane: lane.born for lane in lanes.values() if lane and lane.parent
    }
    waves = _waves([(born.pop(lanes[each], each.began), each.finished, each) for each in exchanges])
    return [each for wave in waves for each in (_sorted(wave, lanes) if wave[1:] else wave)]


def _waves[T](spans: list[tuple[float, float, T]]) -> list[list[T]]:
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


def _sorted(wave: list[Exchange], lanes: dict[Exchange, Lane | None]) -> list[Exchange]:
    groups: dict[Lane | None, list[Exchange]] = {}
    for exchange in wave:
        groups.setdefault(lanes[exchange], []).append(exchange)
    return [call for group in sorted(groups.values(), key=_opening) for call in group]


def _opening(lane: list[Exchange]) -> tuple[int, bytes, bytes]:
    request = lane[0].request
    if turn := request.conversation:
        return turn.length, canonical(turn.message.data)[:1000], request.identity
    return 0, canonical([request.head.data, request.body.data])[:1000], request.identity


def must_follow(exchanges: Sequence[Exchange]) -> dict[int, tuple[list[int], bool]]:
    """For a call's number: the calls to see first, and whether that may have been a race.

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
            pair = [exchange, *(exchanges[each - 1] for each in earlier)]
            # A reused call takes no time, so it may only seem to have run alone.
            is_unsure = any(not each.live for each in pair) and not exchange.was_in_order
            crosses = any(each.lane is not exchange.lane for each in pair)
            found[number] = earlier, lane.parent is not None or (is_unsure and crosses)
        if is_read:
            reads.append(number)
        else:
            since[key] = [number], []
    return found
