"""Read and write cassette files."""

import os
import re
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import yaml_rs

from agent_testkit.cassette.errors import CassetteFileError
from agent_testkit.cassette.storage import yaml_text
from agent_testkit.cassette.storage.schema import VERSION, Document

MAX_BYTES = 256 * 1024 * 1024
_BATCH = 250_000
_HEADER = "# Recorded by agent-testkit. To change it, record it again.\n"
_NO_ALIASES = yaml_rs.AliasLimits(max_total_replayed_events=0)
_CONFLICT = re.compile(r"^(<{7}|={7}|>{7})", re.MULTILINE)


def read_text(path: Path) -> str:
    with open(path, "rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        if size > MAX_BYTES:
            raise CassetteFileError(
                f"{path}: {size >> 20} MB is more than the limit of {MAX_BYTES >> 20} MB."
            )
        data = file.read()
    try:
        return data.decode().removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CassetteFileError(f"{path}:{line}: this is not UTF-8 text.") from None


def load(path: Path) -> Document:
    """Raises FileNotFoundError, or CassetteFileError with the file and line."""
    text = read_text(path)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    # The parser recurses without a limit, and would take the process down.
    if yaml_text.TOO_DEEP.match(f"\n{text[:500]}") or yaml_text.TOO_DEEP.search(text):
        line = _line_of(f"\n{text}", yaml_text.TOO_DEEP.pattern)
        raise CassetteFileError(f"{path}:{line}: nested deeper than the limit of 250 levels.")
    try:
        data = _parse_in_batches(text) if len(text) > _BATCH else _parse(text)
    except yaml_rs.YAMLDecodeError as error:
        raise _unreadable(path, text, str(error)) from None
    if not isinstance(data, dict) or "cassette" not in data:
        foreign = isinstance(data, dict) and "interactions" in data
        hint = " Convert it with `agent-testkit cassette import`." if foreign else ""
        raise CassetteFileError(f"{path}:1: this is not an agent-testkit cassette.{hint}")
    if isinstance(version := data["cassette"], int) and version > VERSION:
        raise CassetteFileError(
            f"{path}:{_line_of(text, '^cassette:')}: format {version} is newer than this release "
            f"reads ({VERSION}). Upgrade agent-testkit."
        )
    try:
        return msgspec.convert(data, Document)
    except msgspec.ValidationError as error:
        index = re.search(r"\$\.calls\[(\d+)", str(error))
        raise damaged(path, int(index[1]) if index else None, str(error)) from None


def _parse(text: str) -> Any:
    return yaml_rs.loads(text, parse_datetime=False, alias_limits=_NO_ALIASES)


def _parse_in_batches(text: str) -> Any:
    """The parser's own tree takes several times the room of the text, so give it little at once."""
    end = text.find("\n- call:", _BATCH) + 1 or len(text)
    try:
        data = _parse(text[:end])
        while (start := end) < len(text):
            end = text.find("\n- call:", start + _BATCH) + 1 or len(text)
            data["calls"] += _parse(text[start:end])
    except yaml_rs.YAMLDecodeError, LookupError, TypeError:
        return _parse(text)  # For an error with the right line.
    return data


def damaged(path: Path, index: int | None, problem: str) -> CassetteFileError:
    """The error for a problem in the call at `index`, or in the file as a whole."""
    text = read_text(path)
    starts = [match.start() for match in re.finditer(r"^ *- call:", text, re.MULTILINE)]
    start = 0 if index is None or not starts else starts[min(index, len(starts) - 1)]
    line = text.count("\n", 0, start) + 1
    return CassetteFileError(f"{path}:{line}: the cassette is damaged: {problem}. Record it again.")


def _line_of(text: str, pattern: str) -> int:
    match = re.search(pattern, text, re.MULTILINE)
    return text.count("\n", 0, match.start()) + 1 if match else 1


def _unreadable(path: Path, text: str, error: str) -> CassetteFileError:
    if _CONFLICT.search(text):
        return CassetteFileError(
            f"{path}:{_line_of(text, _CONFLICT.pattern)}: an unresolved merge conflict. "
            "Take either side whole, and record it again if its test then fails."
        )
    problem = error.rpartition("\n")[2][:200]
    if found := re.search(r"at line (\d+)", error):
        line = int(found[1])
    elif "alias" in error.lower():
        line, problem = _line_of(text, r"[:\[,-] ?\*\w"), "YAML aliases are not allowed"
    else:
        named = re.search("'(.+)'", problem)
        line = _line_of(text, re.escape(named[1])) if named else 1
    return CassetteFileError(f"{path}:{line}: the cassette is damaged: {problem}. Record it again.")


def save(path: Path, document: Document) -> None:
    """Write beside the file and swap, so that no failure leaves half a cassette."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        with open(scratch, "wb") as file:
            file.writelines(text.encode() for text in _texts(document))
            if file.tell() > MAX_BYTES:
                raise CassetteFileError(f"{path}: over the limit of {MAX_BYTES >> 20} MB.")
            file.flush()
            os.fsync(file.fileno())
        os.replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def is_same(one: object, other: object) -> bool:
    """Not `==`, to which true, 1 and 1.0 are equal, and the order of keys means nothing."""
    return msgspec.json.encode(one) == msgspec.json.encode(other)


def _texts(document: Document) -> Iterator[str]:
    head = msgspec.to_builtins(msgspec.structs.replace(document, calls=[]))
    yield _HEADER + yaml_text.dump(head).removesuffix(" []\n" if document.calls else "\n") + "\n"
    for call in document.calls:
        text = yaml_text.dump([msgspec.to_builtins(call)])
        if yaml_text.TOO_DEEP.search(text):  # Whatever is saved has to load.
            raise CassetteFileError(
                f"Call {call.call} is nested deeper than the limit of 250 levels."
            )
        yield text


def unfinished_path(path: Path) -> Path:
    """Where the calls of a failed recording wait for the next one."""
    return path.parent / ".unfinished" / path.name


def save_unfinished(path: Path, document: Document) -> None:
    save(unfinished_path(path), document)
    unfinished_path(path).with_name(".gitignore").write_text("*\n")


def drop_unfinished(path: Path) -> None:
    folder = unfinished_path(path).parent
    with suppress(OSError):  # There may be none, or another process may be using the folder.
        unfinished_path(path).unlink()
        if os.listdir(folder) == [".gitignore"]:
            (folder / ".gitignore").unlink()
            folder.rmdir()


def is_ours(path: Path) -> bool:
    with open(path, "rb") as file:
        return re.search(rb"(?m)^(\xef\xbb\xbf)?cassette: \d", file.read(500)) is not None
