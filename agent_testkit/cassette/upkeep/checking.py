"""Find secrets, damage and age in cassette files."""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from agent_testkit.cassette.errors import CassetteFileError
from agent_testkit.cassette.storage import events, replies, store
from agent_testkit.cassette.storage.recorded import RecordedCall, recorded_calls
from agent_testkit.cassette.storage.schema import StoredCall
from agent_testkit.cassette.traffic.exchange import Reply
from agent_testkit.cassette.traffic.headers import role
from agent_testkit.cassette.upkeep.folders import files_in
from agent_testkit.cassette.values.binding import PLACEHOLDER
from agent_testkit.cassette.values.secrets import REDACTED, Secrets
from agent_testkit.cassette.values.signs import field_role
from agent_testkit.cassette.values.spans import find_all, map_text
from agent_testkit.settings import Settings

OLD_AFTER_DAYS = 365
_SIGNS = re.compile(rb"# Recorded by agent-testkit|^- call: \d+\s+(request|branch):", re.MULTILINE)
_MASKED = re.compile(f"{REDACTED}|x*")
_KINDS = {"secret": "a secret", "account": "an account id"}


@dataclass
class Findings:
    checked: int = 0
    skipped: int = 0
    problems: list[str] = field(default_factory=list)
    old: list[tuple[int, Path]] = field(default_factory=list)
    """Files that are worth a note, each after its age in days."""


def check(paths: Iterable[Path], settings: Settings, max_age: int | None) -> Findings:
    """Age is a problem past `max_age` days. Without that, it is only noted."""
    found = Findings()
    files = (file for path in paths for file in files_in(path, (".yaml", ".yml")))
    for file in dict.fromkeys(files):
        try:
            if not _is_meant_as_ours(file, settings):
                found.skipped += 1
                continue
            found.checked += 1
            document = store.load(file)
            for index, call in enumerate(recorded_calls(file, document)):
                stored_reply(file, index, call)
            found.problems += _leaks(file, document.calls, settings)
        except CassetteFileError as error:
            found.problems.append(str(error))
        except (OSError, ValueError, RecursionError) as error:
            found.problems.append(f"{file}: cannot be read: {error}")
        else:
            age = (date.today() - document.recorded).days
            if max_age is not None and age > max_age:
                found.problems.append(f"{file}: recorded {age} days ago. Record it again.")
            elif max_age is None and age > OLD_AFTER_DAYS:
                found.old.append((age, file))
    return found


def _is_meant_as_ours(path: Path, settings: Settings) -> bool:
    """Damage may have reached the first lines, or have left nothing."""
    with open(path, "rb") as file:
        start = file.read(1000).replace(b"\0", b"")
    if not start.strip():
        return Path(settings.cassette_dir).name in path.absolute().parts
    return store.is_ours(path) or bool(_SIGNS.search(start))


def stored_reply(path: Path, index: int, call: RecordedCall) -> Reply:
    """The reply with its placeholders left in. Raises CassetteFileError if it is damaged."""
    try:
        return replies.to_reply(call.entry.response, lambda name: name)
    except (ValueError, LookupError, RecursionError) as error:
        raise store.damaged(path, index, str(error)) from None


def _leaks(path: Path, calls: list[StoredCall], settings: Settings) -> Iterator[str]:
    """One line for each value, which is never shown."""
    secrets = Secrets(settings.secret_patterns)
    secrets.add_environment()
    text = store.read_text(path)
    starts = [match.start() for match in re.finditer(r"^ *- call:", text, re.MULTILINE)]
    found: dict[str, tuple[str, int]] = {}
    for index, call in enumerate(calls):
        start = starts[index] if index < len(starts) else 0
        for kind, value in _secrets_in(_texts(call), secrets):
            found.setdefault(value, (kind, start))
        for value in _credentials(call):
            found.setdefault(value, ("a credential", start))
    for kind, value in _secrets_in(re.findall(r"(?m)^#.*", text), secrets):
        found.setdefault(value, (kind, 0))
    for value, (kind, start) in found.items():
        line = text.count("\n", 0, max(text.find(value, start), start)) + 1
        yield f"{path}:{line}: {kind} of {len(value)} characters. Record the cassette again."


def _secrets_in(texts: Iterable[str], secrets: Secrets) -> Iterator[tuple[str, str]]:
    for text in dict.fromkeys(texts):
        if spans := find_all(text, (secrets.spans, secrets.account_spans)):
            marked = {at for mark in PLACEHOLDER.finditer(text) for at in range(*mark.span())}
            for start, end, kind, value in spans:
                if marked.isdisjoint(range(start, end)) and not _MASKED.fullmatch(value):
                    yield _KINDS[kind], value


def _texts(call: StoredCall) -> list[str]:
    """Every text of a call, with binary bodies decoded and the pieces of a stream joined."""
    texts: list[str] = []

    def note(text: str) -> Any:
        texts.append(text)
        return text

    request, response = msgspec.to_builtins(call.request), msgspec.to_builtins(call.response)
    if stream := call.response.stream:
        del response["stream"]
        whole = [*events.expand(stream.events, stream.end), stream.rest]
        events.rewrite(whole, lambda text: note(text) and [])
    for message in (request, response, *request.get("parts", ())):
        if "base64" in message:
            note(b64decode(message.pop("base64")).decode("latin-1"))
    for message in (request, response):
        map_text(list(message.values()), note)
    return texts


def _credentials(call: StoredCall) -> Iterator[str]:
    """Values in the places from which a recording always removes them."""
    request = call.request
    values: list[Any] = [v for k, v in (request.headers or {}).items() if role(k) == "credential"]
    values.append(call.response.headers.get("set-cookie"))
    for fields in (request.query, request.form, request.json):
        if isinstance(fields, dict):
            values += [v for name, v in fields.items() if field_role(name) == "credential"]
    for value in values:
        if isinstance(value, str) and not (_MASKED.fullmatch(value) or PLACEHOLDER.search(value)):
            yield value
