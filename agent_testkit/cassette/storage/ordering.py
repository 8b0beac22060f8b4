"""Choose which calls of a run are stored, and an order that does not depend on races."""

from collections.abc import Sequence
from urllib.parse import urlsplit

from agent_testkit.cassette.traffic.exchange import Exchange, canonical, is_transient


def without_overcome_errors(exchanges: list[Exchange]) -> list[Exchange]:
    """Drop each passing failure that a retry got past.

    A tool may report the errors of its own API, so of those only a rate limit is dropped, and
    only if nothing else was asked before the retry.
    """
    answered: set[bytes] = set()
    following: dict[object, bytes] = {}
    kept = []
    for exchange in reversed(exchanges):
        identity, reply = exchange.request.identity, exchange.reply
        retried = following.get(exchange.lane) == identity
        following[exchange.lane] = identity
        if not is_transient(reply.status, reply.ended):
            answered.add(identity)
        elif identity in answered:
            # SDKs do not retry once a stream has begun: the caller saw that one break.
            unseen = (
                reply.status != 200 if exchange.request.wire else reply.status == 429 and retried
            )
            if unseen:
                continue
        kept.append(exchange)
    return kept[::-1]


def in_stable_order(exchanges: list[Exchange]) -> list[Exchange]:
    """Calls in the order they were made, but those that overlapped sorted by their content."""
    waves: list[list[Exchange]] = []
    reached = float("-inf")
    for exchange in sorted(exchanges, key=lambda exchange: exchange.began):
        if exchange.began >= reached:
            waves.append([])
        waves[-1].append(exchange)
        reached = max(reached, exchange.finished)
    return [exchange for wave in waves for exchange in (_sorted(wave) if wave[1:] else wave)]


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


def must_follow(exchanges: Sequence[Exchange]) -> dict[int, list[int]]:
    """For each call's number, the calls that replay must have seen first.

    A model's request holds all that its answer depends on. Another service has state, so where one
    thread or task wrote to it and read from it in turn, the order is part of the behaviour.
    """
    found: dict[int, list[int]] = {}
    since: dict[object, tuple[list[int], list[int]]] = {}
    for number, exchange in enumerate(exchanges, 1):
        if exchange.request.wire or exchange.lane is None:
            continue
        method, _, url = exchange.request.url.partition(" ")
        key = exchange.lane, urlsplit(url).netloc
        write, reads = since.setdefault(key, ([], []))
        if method in ("GET", "HEAD", "OPTIONS"):
            found[number] = write
            reads.append(number)
        else:
            found[number] = reads or write
            since[key] = [number], []
    return found
