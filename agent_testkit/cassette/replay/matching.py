"""Find the recorded call for a request of this run."""

import re
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path

from agent_testkit.cassette.replay.shapes import (
    Ignored,
    Names,
    PartShape,
    Role,
    Shaper,
    shape_of,
    shape_of_text,
)
from agent_testkit.cassette.replay.unknown_secrets import in_place_of_secrets, key_fields
from agent_testkit.cassette.storage import replies, store
from agent_testkit.cassette.storage.ordering import sequences_of
from agent_testkit.cassette.storage.recorded import RecordedCall, recorded_calls
from agent_testkit.cassette.storage.schema import StoredSecret
from agent_testkit.cassette.traffic.exchange import Exchange, Part, Reply, Request, canonical
from agent_testkit.cassette.values.binding import HIDDEN_KINDS, PLACEHOLDER, Binder, Changing
from agent_testkit.cassette.values.branches import closeness
from agent_testkit.cassette.values.secrets import fingerprint

_NEARBY = 200  # How many waiting calls are looked at when the first does not fit.
_KIND = re.compile(rb"@\{([a-z_]*)")


class Recording:
    """The calls of one file, and which of this run's values stands for which placeholder."""

    def __init__(self, path: Path, changing: Changing, ignore_fields: Iterable[str] = ()) -> None:
        self.path = path
        self.document = store.load(path)
        self.calls = recorded_calls(path, self.document)
        self.secrets = {
            name: known for call in self.document.calls for name, known in call.secrets.items()
        }
        in_query, in_body = key_fields(self.calls, self.secrets)
        self.ignored = Ignored([*ignore_fields, *in_body], in_query)
        self._exact = {name.encode() for name, known in self.secrets.items() if known.fingerprint}
        self._kinds: set[str] = set()
        self._known: dict[bytes, Part] = {}
        self._waiting: dict[bytes, list[tuple[RecordedCall, Names | None]]] = {}
        # A kind of value that the file does not hold cannot help a match, so none is looked for.
        self.binder = Binder(changing, self._kinds)
        shaper = Shaper(self._stored_shape)
        for call in self.calls:
            shape = shaper.shape(call.request)
            self._waiting.setdefault(shape.digest, []).append((call, shape.names))
        self._shaper = Shaper(self._live_shape)
        self._ours: dict[bytes, bytes] = {}
        self._theirs: dict[bytes, bytes] = {}
        self._agreed: dict[int, tuple[Names, Names]] = {}
        self.stand_ins: dict[str, str] = {}

    def _stored_shape(self, part: Part, role: Role) -> PartShape:
        shape: PartShape = part.digest, []
        if part.marked or self.ignored.touches(role):
            text = canonical(self.ignored.without(part.data, role))
            self._kinds.update(kind.decode() for kind in set(_KIND.findall(text)))
            if b"@{uuid" in text:
                self.binder.take_as_data(text.decode())
            shape = shape_of_text(text)
        self._known[shape[0]] = part
        return shape

    def _live_shape(self, part: Part, role: Role) -> PartShape:
        if self.ignored.touches(role):
            part = Part(self.ignored.without(part.data, role))
        if (same := self._known.get(part.digest)) and not part.marked:
            if same.digest == part.digest:
                part.data = same.data  # One copy in memory is enough.
            return part.digest, []
        shape = shape_of(self.binder.hide(part.data))
        if shape[0] not in self._known and "port" in self._kinds:
            # A prompt may name a local server before any request has gone to it.
            return shape_of(self.binder.hide(part.data, any_port=True))
        return shape

    def take(self, request: Request, branch: str, may_guess: bool) -> RecordedCall | None:
        """An unused call that is the same request: the first, or that of the nearest branch."""
        call = self._take(request, branch)
        if call is None and may_guess and self._guess_secrets(request):
            self._shaper = Shaper(self._live_shape)
            call = self._take(request, branch)
        return call

    def _take(self, request: Request, branch: str) -> RecordedCall | None:
        shape = self._shaper.shape(request)
        waiting = self._waiting.get(shape.digest, [])
        order: Iterable[int] = range(len(waiting))
        if waiting and waiting[0][0].entry.branch not in (None, branch):
            near = [closeness(branch, call.entry.branch or "") for call, _ in waiting[:_NEARBY]]
            order = chain(sorted(range(len(near)), key=near.__getitem__, reverse=True), order)
        for index in order:
            call, names = waiting[index]
            in_order = call.entry.parallel or all(earlier.used for earlier in call.after)
            if in_order and self._agree(names, shape.names):
                del waiting[index]
                call.used = True
                return call
        return None

    def _guess_secrets(self, request: Request) -> bool:
        if self._kinds.isdisjoint(HIDDEN_KINDS):
            return False
        unused = islice((call for call in self.calls if not call.used), _NEARBY)
        found = [pair for call in unused for pair in in_place_of_secrets(call.request, request)]
        for kind, value in found:
            self.binder.changing.secrets.guess(kind, value)
        return bool(found)

    def overtaking(self, exchanges: list[Exchange]) -> RecordedCall | None:
        """A `parallel` call that came, in one sequence of work, before one that it has to follow.

        Workers may share their jobs out anew, so only a finished run can tell. Equal requests,
        which have a `branch`, may have taken each other's places.
        """
        lanes = dict(zip(exchanges, sequences_of(exchanges), strict=True))
        for call in self.calls:
            if (made := call.made_as) and call.entry.branch is None:
                earlier = (each.made_as for each in call.after if each.entry.branch is None)
                if any(e and e.began > made.began and lanes[e] is lanes[made] for e in earlier):
                    return call
        return None

    def wrong_guesses(self) -> list[str]:
        """Values that were matched as secrets, and that the run never used as any."""
        guessed = self.binder.changing.secrets.guessed
        matched = (self.binder.values[name.decode()] for name in self._theirs) if guessed else ()
        return [value for value in matched if value in guessed]

    def _agree(self, stored: Names | None, live: Names | None) -> bool:
        """Pair the placeholders one to one, in keeping with earlier pairs, or change nothing."""
        ours: dict[bytes, bytes] = {}
        theirs: dict[bytes, bytes] = {}
        checked = {}
        while stored and live and self._agreed.get(id(live), (None,))[0] is not stored:
            for there, here in zip(stored.here, live.here, strict=True):
                if self._theirs.get(here) == there:
                    continue
                if there in self._ours or here in self._theirs:
                    return False
                if there in self._exact and not self._may_stand_for(here.decode(), there.decode()):
                    return False
                if ours.setdefault(there, here) != here or theirs.setdefault(here, there) != there:
                    return False
            if stored.before:
                checked[id(live)] = stored, live
            stored, live = stored.before, live.before
        self._ours |= ours
        self._theirs |= theirs
        self._agreed |= checked
        return True

    def _may_stand_for(self, ours: str, theirs: str) -> bool:
        """What may have been an id has to be the same, unless this run knows it for a secret."""
        value = self.binder.values[ours]
        same = fingerprint(value) == self.secrets[theirs].fingerprint
        return same or not self.binder.changing.secrets.is_doubtful(value)

    def reply(self, call: RecordedCall) -> Reply:
        try:
            return replies.to_reply(call.entry.response, self._value_of)
        except (ValueError, LookupError, RecursionError) as error:
            raise store.damaged(self.path, self.calls.index(call), str(error)) from None

    def _value_of(self, placeholder: str) -> str:
        if ours := self._ours.get(placeholder.encode()):
            return self.binder.values[ours.decode()]
        kind, number = PLACEHOLDER.fullmatch(placeholder).groups()  # type: ignore[union-attr]
        if kind is None:
            return "@{"
        if kind in HIDDEN_KINDS and number:
            return self._stand_in(placeholder, kind, int(number[1:]))
        if number:  # Its request was an ignored field, or belongs to a parallel call.
            return placeholder
        aliases = self.binder.changing.aliases(kind)
        return self.binder.values.get(placeholder) or (aliases[0] if aliases else placeholder)

    def _stand_in(self, placeholder: str, kind: str, number: int) -> str:
        """A made-up value for a secret that a server handed out. It matches when it is sent on."""
        if placeholder not in self.stand_ins:
            # Of the same length, since a tool may cut a page after so many characters.
            length = self.secrets.get(placeholder, StoredSecret()).length or 22
            secret = f"redacted-secret-{number:0{max(6, length - 16)}}"[-max(length, 8) :]
            value = secret if kind == "secret" else f"{number:012}"
            self.stand_ins[placeholder] = value
            self.binder.changing.secrets.learn(kind, value)
            self._theirs[self.binder.placeholder(kind, value).encode()] = placeholder.encode()
        return self.stand_ins[placeholder]
