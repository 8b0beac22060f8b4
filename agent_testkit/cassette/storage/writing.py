"""Turn the calls of a run into a cassette's entries, with each message written once."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from agent_testkit.cassette.replay.shapes import Shaper, shape_of
from agent_testkit.cassette.storage import ordering, replies
from agent_testkit.cassette.storage.schema import StoredCall, StoredRequest, StoredSecret
from agent_testkit.cassette.traffic.exchange import Exchange, Part, Request, Turn, canonical
from agent_testkit.cassette.values.binding import Binder, Changing
from agent_testkit.cassette.values.secrets import fingerprint

_WORTH_A_REFERENCE = 200
_MORE_MESSAGES = 20


def entries(exchanges: Sequence[Exchange], changing: Changing) -> list[StoredCall]:
    """Every write goes through here, so nothing reaches a file unscrubbed."""
    secrets = changing.secrets
    for exchange in exchanges:
        for value in replies.handed_out(exchange.reply, bool(exchange.request.wire)):
            secrets.add(value, "handed out")
    told = _told_next(exchanges)
    writer = _Writer(Binder(changing))
    shaper = Shaper(lambda part, _: shape_of(part.data) if part.marked else (part.digest, []))
    twins: dict[bytes, list[tuple[StoredCall, str]]] = {}
    calls = []
    after = ordering.must_follow(exchanges)
    for number, exchange in enumerate(exchanges, 1):
        request = writer.hidden(exchange.request)
        sent = writer.new_secrets()
        earlier, parallel = after.get(number, ([], False))
        call = StoredCall(
            call=number,
            after=earlier,
            parallel=parallel,
            in_teardown=exchange.in_teardown,
            logs_in=not request.wire and replies.is_login(exchange.reply, secrets),
            request=writer.stored(request, number),
            response=replies.to_stored(
                exchange.reply, bool(request.wire), writer.binder, told.get(exchange, "")
            ),
            usage=exchange.usage,
            seconds=round(exchange.seconds, 2),
        )
        call.secrets = {
            name: StoredSecret(fingerprint=fingerprint(value))
            for name, value in sent.items()
            if secrets.is_doubtful(value)
        } | {
            name: StoredSecret(length=min(len(value), 10**6))
            for name, value in writer.new_secrets().items()
        }
        if call.usage and call.usage.model:
            call.usage.model = writer.binder.hide(call.usage.model, in_reply=True)
        calls.append(call)
        twins.setdefault(shaper.shape(request).digest, []).append((call, exchange.branch))
    # Equal requests race when they come from different branches, so each notes its own.
    for group in twins.values():
        if len({branch for _, branch in group}) > 1:
            for call, branch in group:
                call.branch = branch
    return calls


def _told_next(exchanges: Sequence[Exchange]) -> dict[Exchange, str]:
    """For each call to another service, the end of what a model was sent next."""
    told: dict[Exchange, str] = {}
    waiting: list[Exchange] = []
    for exchange in exchanges:
        if not exchange.request.wire:
            waiting.append(exchange)
        elif waiting:
            last = exchange.request.conversation
            turns = islice(last.backwards(), len(waiting) + _MORE_MESSAGES) if last else ()
            text = canonical([exchange.request.body.data, *(t.message.data for t in turns)])
            told |= dict.fromkeys(waiting, text.decode())
            waiting = []
    return told


class _Writer:
    def __init__(self, binder: Binder) -> None:
        self.binder = binder
        self._parts: dict[bytes, Part] = {}
        self._turns: dict[bytes, Turn] = {}
        self._holder: dict[bytes, tuple[int, Request]] = {}
        """For each conversation written so far, a call that starts with it."""
        self._latest: dict[str, tuple[int, Request]] = {}
        self._written: dict[bytes, str] = {}

    def new_secrets(self) -> dict[str, str]:
        """The placeholders of secrets that turned up since the last call, with their values."""
        names, self.binder.new_secrets = self.binder.new_secrets, []
        return {name: self.binder.values[name] for name in names}

    def hidden(self, request: Request) -> Request:
        head, body = self._hide(request.head), self._hide(request.body)
        turn, fresh = None, []
        for live in request.conversation.backwards() if request.conversation else ():
            if turn := self._turns.get(live.digest):
                break
            fresh.append(live)
        for live in reversed(fresh):
            turn = self._turns[live.digest] = Turn(turn, self._hide(live.message))
        return Request(head, request.form, body, turn, request.wire)

    def _hide(self, part: Part) -> Part:
        if part.digest not in self._parts:
            data = self.binder.hide(part.data)
            self._parts[part.digest] = part if data == part.data else Part(data)
        return self._parts[part.digest]

    def stored(self, request: Request, number: int) -> StoredRequest:
        base, kept, fresh = self._latest.get(request.url), 0, []
        for turn in request.conversation.backwards() if request.conversation else ():
            if turn.digest in self._holder:
                base, kept = self._holder[turn.digest], turn.length
                break
            fresh.append(turn)
            self._holder[turn.digest] = number, request
        if request.wire:
            self._latest[request.url] = number, request
        if base and request.wire:
            stored = _changes(request, *base, kept)
        else:
            stored = StoredRequest(**request.head.data)
            if request.form:
                setattr(stored, request.form, request.body.data)
        for position, turn in enumerate(reversed(fresh), 1):
            stored.messages.append(self._message(turn.message, position, number))
        return stored

    def _message(self, part: Part, position: int, number: int) -> Any:
        reference = self._written.get(part.digest)
        if reference and not reference.endswith(f" {number}"):
            return reference if len(canonical(part.data)) > _WORTH_A_REFERENCE else part.data
        self._written[part.digest] = f"message {position} of call {number}"
        return part.data


def _changes(request: Request, number: int, base: Request, kept: int) -> StoredRequest:
    stored = StoredRequest(continues=number)
    if kept != (base.conversation.length if base.conversation else 0):
        stored.keeps = kept
    for name in ("url", "query", "headers"):
        if request.head.data.get(name) != base.head.data.get(name):
            setattr(stored, name, request.head.data.get(name, {}))
    if request.body.digest != base.body.digest:
        new, old = request.body.data, base.body.data
        stored.without = [name for name in old if name not in new]
        if changed := {
            name: value
            for name, value in new.items()
            if name not in old or canonical(value) != canonical(old[name])
        }:
            stored.json = changed
    return stored
