"""Leave out of a cassette what only an outage or a rate limit made a run do."""

from collections.abc import Iterator
from itertools import islice

from agent_testkit.cassette.storage.ordering import sequences_of
from agent_testkit.cassette.traffic.exchange import Exchange, Lane, is_transient


def without_overcome_errors(exchanges: list[Exchange]) -> list[Exchange]:
    """Drop each passing failure that a retry got past, and what the retry did over again.

    A tool may report the errors of its own API, so of those only a rate limit is dropped, and
    only if nothing else was asked before the retry.
    """
    if not any(is_transient(each.reply.status, each.reply.ended) for each in exchanges):
        return exchanges
    sequences: dict[Lane | None, list[Exchange]] = {}
    for exchange, lane in zip(exchanges, sequences_of(exchanges), strict=True):
        sequences.setdefault(lane, []).append(exchange)
    answered = {
        each.request.identity: index
        for index, each in enumerate(exchanges)
        if not is_transient(each.reply.status, each.reply.ended)
    }
    passing = {
        each
        for index, each in enumerate(exchanges)
        if _is_unseen_error(each) and answered.get(each.request.identity, 0) > index
    }
    dropped = {each for calls in sequences.values() for each in _done_again(calls, passing)}
    return [exchange for exchange in exchanges if exchange not in dropped]


def _is_unseen_error(exchange: Exchange) -> bool:
    """SDKs do not retry once a stream has begun: the caller saw that one break."""
    reply = exchange.reply
    if exchange.request.wire:
        return reply.status != 200 and is_transient(reply.status, reply.ended)
    return reply.status == 429


def _done_again(calls: list[Exchange], passing: set[Exchange]) -> Iterator[Exchange]:
    """Each of these errors, with the earlier steps that a retry of a whole chain repeated."""
    made: set[bytes] = set()
    for index, call in enumerate(calls):
        identity = call.request.identity
        if call in passing:
            repeated: list[Exchange] = []
            for later in islice(calls, index + 1, None):
                if later.request.identity == identity:
                    yield from (call, *repeated)
                    break
                if not call.request.wire or later.request.identity not in made:
                    break
                repeated.append(later)
            else:  # The retry came from another lane.
                yield from [call] if call.request.wire else []
        made.add(identity)
