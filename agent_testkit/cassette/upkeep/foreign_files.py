"""Parse another tool's cassette file, within limits and without running any code."""

import gzip
import json
import re
import tomllib
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import yaml
import yaml_rs

from agent_testkit.cassette.errors import CassetteFileError
from agent_testkit.cassette.storage import store

SUFFIXES = (".yaml", ".yml", ".json", ".toml", ".yaml.gz", ".yml.gz", ".json.gz")
MAX_DEPTH = 200
MAX_ALIASED = 20_000_000
"""What aliases may add to a file, in characters. Each value counts for a few more."""
_PER_VALUE = 10
_PARSERS: dict[str, Callable[[str], Any]] = {".json": json.loads, ".toml": tomllib.loads}
_PYTHON = "tag:yaml.org,2002:python/"
_CALLS_KEY = re.compile(r'(?m)^(?:interactions|responses) *:|"interactions"\s*:|^\[\[interactions')


class NotACassette(CassetteFileError):
    """A file of some other kind, such as a folder may well hold."""


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Reads the few Python tags that vcrpy writes for bodies, as the data inside them."""


def _first_of(field: str) -> Any:
    return lambda loader, node: (loader.construct_mapping(node, deep=True).get(field) or [b""])[0]


for _tag, _constructor in {
    "tag:yaml.org,2002:timestamp": _Loader.construct_scalar,
    "tag:yaml.org,2002:value": _Loader.construct_scalar,
    f"{_PYTHON}str": _Loader.construct_scalar,
    f"{_PYTHON}unicode": _Loader.construct_scalar,
    f"{_PYTHON}tuple": _Loader.construct_sequence,
    f"{_PYTHON}object/new:_io.BytesIO": _first_of("state"),
    f"{_PYTHON}object/apply:builtins.iter": _first_of("args"),
}.items():
    _Loader.add_constructor(_tag, _constructor)


def load(path: Path) -> dict[str, Any]:
    """Raises CassetteFileError, with the line where one is known."""
    text = _unzipped(path) if path.suffix.lower() == ".gz" else store.read_text(path)
    data = None
    try:
        if _CALLS_KEY.search(text):
            kind = Path(path.name.lower().removesuffix(".gz")).suffix
            data = _PARSERS.get(kind, _from_yaml)(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        conflict = re.search("^<{7} ", text, re.MULTILINE)
        problem = "an unresolved merge conflict" if conflict else error.problem
        raise CassetteFileError(f"{path}:{line}: cannot be read: {problem}.") from None
    except (yaml.YAMLError, ValueError, TypeError, LookupError, RecursionError) as error:
        problem = str(error).partition("\n")[0]
        raise CassetteFileError(f"{path}: cannot be read: {problem}.") from None
    if not isinstance(data, dict) or not ("interactions" in data or "requests" in data):
        raise NotACassette(f"{path}: this is not a cassette of vcrpy or cassetter.")
    return data


def _unzipped(path: Path) -> str:
    try:
        with gzip.open(path) as file:
            data = file.read(store.MAX_BYTES + 1)
        if len(data) > store.MAX_BYTES:
            raise ValueError(f"it unpacks to more than the limit of {store.MAX_BYTES >> 20} MB")
        return data.decode("utf-8-sig")
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise CassetteFileError(f"{path}: cannot be read: {error}.") from None


def _from_yaml(text: str) -> Any:
    _refuse_excess(text)
    data = yaml.load(text, _Loader)
    match data:
        case {"interactions": [{"response": {"status": int()}}, *_]}:
            # cassetter writes YAML 1.2, where `12:30` is text and `1e19` a number. vcrpy has 1.1.
            return yaml_rs.loads(text, parse_datetime=False)
    return data


def _refuse_excess(text: str) -> None:
    """Go through the parser's events, which needs no recursion and expands no alias."""
    opened: list[tuple[str | None, int]] = []
    sizes: dict[str | None, int] = {}
    size = aliased = 0
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = len(event.value) + _PER_VALUE
            size += sizes[event.anchor]
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, size))
            sizes[event.anchor] = MAX_ALIASED + 1  # An alias to it from inside would never end.
            size += _PER_VALUE
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = size - start
        elif isinstance(event, yaml.AliasEvent):
            size += sizes.get(event.anchor, 0)
            aliased += sizes.get(event.anchor, 0)
        if len(opened) > MAX_DEPTH or aliased > MAX_ALIASED:
            problem = (
                f"its aliases expand to more than the limit of {MAX_ALIASED:,} characters"
                if aliased > MAX_ALIASED
                else f"it is nested deeper than the limit of {MAX_DEPTH} levels"
            )
            mark: Any = event.start_mark
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)
