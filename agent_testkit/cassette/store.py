"""Read and write cassette files."""

import os
import re
import threading
from pathlib import Path
from typing import Any

import msgspec
import yaml_rs

from agent_testkit.cassette import yaml_text
from agent_testkit.cassette.errors import CassetteFileError
from agent_testkit.cassette.schema import VERSION, Document

MAX_BYTES = 256 * 1024 * 1024
_HEADER = "# Recorded by agent-testkit. To change it, record it again.\n"
_NO_ALIASES = yaml_rs.AliasLimits(max_total_replayed_events=0)
_CONFLICT = re.compile(r"^(<{7}|={7}|>{7})", re.MULTILINE)


def read_text(path: Path) -> str:
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        if size > MAX_BYTES:
            raise CassetteFileError(
                f"{path}: {size >> 20} MB is more than the limit of {MAX_BYTES >> 20} MB."
            )
        data = file.read()
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise CassetteFileError(f"{path}:{line}: this is not UTF-8 text.") from None


def load(path: Path) -> Document:
    """Raises FileNotFoundError, or CassetteFileError with the file and line."""
    text = read_text(path)
    try:
        data = yaml_rs.loads(text, parse_datetime=False, alias_limits=_NO_ALIASES)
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
    data: dict[str, Any] = msgspec.to_builtins(document)
    encoded = (_HEADER + yaml_text.dump(data)).encode()
    if len(encoded) > MAX_BYTES:
        raise CassetteFileError(f"{path}: the recording is over the limit of {MAX_BYTES >> 20} MB.")
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        with open(scratch, "wb") as file:
            file.write(encoded)
            file.flush()
            os.fsync(file.fileno())
        os.replace(scratch, path)
    finally:
        scratch.unlink(missing_ok=True)


def unfinished_path(path: Path) -> Path:
    """Where the calls of a failed recording wait for the next one."""
    return path.parent / ".unfinished" / path.name


def save_unfinished(path: Path, document: Document) -> None:
    save(unfinished_path(path), document)
    unfinished_path(path).with_name(".gitignore").write_text("*\n")


def drop_unfinished(path: Path) -> None:
    unfinished_path(path).unlink(missing_ok=True)


def is_ours(path: Path) -> bool:
    with open(path, "rb") as file:
        return re.search(rb"(?m)^(\xef\xbb\xbf)?cassette: \d", file.read(500)) is not None
