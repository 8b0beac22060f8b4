"""Read the files of a suite, and say where in them something is wrong."""

import glob
import inspect
import re
import sys
from annotationlib import Format
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any

import orjson
import yaml_rs

from agent_testkit.evals.names import fingerprint
from agent_testkit.evals.neighbours import import_from

FILE = "file://"
DATA_SUFFIXES = (".yaml", ".yml", ".json")
MAX_FILE_BYTES = 256 * 2**20
_NO_LINE = -1
_MAYBE_TAG = re.compile(r"(?:[:,-]\s+|\[|^)!")  # The fast parser drops a tag without a word.
RESPELT = r"[0+]\d+|-?\d+\.\d*0|\d+[eE]\d+|0x[\da-fA-F]+|True|False|TRUE|FALSE"
"""Bare YAML values that are printed otherwise than they were written."""
_MAYBE_RESPELT = re.compile(rf"(?m)[-:,\[] *(?:{RESPELT}) *(?:[,\]}}#]|$)")


class BadSuite(ValueError):
    """The suite cannot run. The text has the file, the line and the cause."""


@dataclass(slots=True)
class Place:
    """A spot in a file. The line of a YAML key is looked up only when it is shown."""

    path: Path
    keys: tuple[str | int, ...] = ()
    known_line: int | None = None
    folder: Path | None = None

    @classmethod
    def option(cls, name: str, folder: Path | None = None) -> Place:
        """An option of the command line, whose paths start at the current folder."""
        return cls(Path(name), known_line=_NO_LINE, folder=folder or Path.cwd())

    def at(self, *keys: str | int) -> Place:
        return self if self.known_line else Place(self.path, (*self.keys, *keys), None, self.folder)

    @property
    def base(self) -> Path:
        """The folder that paths written here are relative to."""
        return self.folder or self.path.parent

    @property
    def line(self) -> int:
        if self.known_line:
            return self.known_line
        from agent_testkit.evals.yaml_lines import line_of

        return line_of(read_text(self.path), self.keys)

    @property
    def brief(self) -> str:
        """The place without a look-up: `tests.csv:4` or `suite.yaml:tests.2`."""
        return f"{self.path.name}:{self.known_line or '.'.join(map(str, self.keys))}"

    def __str__(self) -> str:
        return str(self.path) if self.line == _NO_LINE else f"{shown(self.path)}:{self.line}"

    def error(self, message: str) -> BadSuite:
        return BadSuite(f"{self}: {message}")

    def lacks(self, feature: str) -> BadSuite:
        return self.error(f"{feature} is a promptfoo feature that agent-testkit lacks")

    def blame(self, error: Exception) -> BadSuite:
        """An error that does not know where it is, placed here."""
        if isinstance(error, BadSuite):
            return error
        return self.at(*getattr(error, "path", None) or ()).error(str(error))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, ImportError) as error:
            raise self.blame(error) from None


def shown(path: Path) -> str:
    """The path as the user would type it from here."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def likely(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or nothing if none is near."""
    by_fold = {name.casefold(): name for name in known}
    near = get_close_matches(str(word).casefold(), by_fold, n=1)
    return f" Did you mean {by_fold[near[0]]!r}?" if near else ""


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise BadSuite(f"{shown(path)}: larger than the limit of {MAX_FILE_BYTES >> 20} MB")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadSuite(f"{shown(path)}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise _not_utf8(path, error.object.count(b"\n", 0, error.start), "") from None
    if "\0" in text:
        raise _not_utf8(path, text.count("\n", 0, text.index("\0")), ", or it holds a NUL")
    return text


def _not_utf8(path: Path, lines_before: int, or_else: str) -> BadSuite:
    return Place(path, known_line=lines_before + 1).error(
        f'the encoding is not UTF-8{or_else}. Save it as UTF-8 (in a spreadsheet, "CSV UTF-8").'
    )


def read_data(path: Path) -> Any:
    """A JSON or YAML 1.2 file. As in promptfoo, `no` and `12:30` are text."""
    text = read_text(path)
    return parse_json(text, path) if path.suffix.lower() == ".json" else parse_yaml(text, path)


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    try:
        data = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        place = Place(path, known_line=first_line + error.lineno - 1)
        raise place.error(f"not valid JSON: {error.msg} (column {error.colno})") from None
    # Only the last of two equal keys is kept, which would drop checks without a word.
    if text.count('"assert"') > orjson.dumps(data).count(b'"assert"'):
        raise Place(path, known_line=first_line).error("a test has the key 'assert' twice")
    return data


def parse_yaml(text: str, path: Path) -> Any:
    try:
        data = yaml_rs.loads(text, parse_datetime=False)
    except ValueError as error:
        found = re.search(r"at line (\d+)", str(error))
        if not found:
            _refuse_misreads(text, path)
        place = Place(path, known_line=int(found[1]) if found else 1)
        hint = " Quote a value that starts with `{{`." if "{{" in str(error) else ""
        raise place.error(f"not valid YAML: {str(error).splitlines()[-1]}.{hint}") from None
    suspect = ("!" in text and _MAYBE_TAG.search(text)) or _MAYBE_RESPELT.search(text)
    if suspect or ("{{" in text and not _is_plain(data)):
        _refuse_misreads(text, path)
    return _merged(data) if "<<:" in text else data


def _is_plain(data: Any) -> bool:
    """False where a bare `{{name}}` was read as a mapping whose key is a mapping."""
    try:
        orjson.dumps(data, option=orjson.OPT_NON_STR_KEYS)
    except TypeError:
        return False
    return True


def _refuse_misreads(text: str, path: Path) -> None:
    from agent_testkit.evals.yaml_lines import misreads

    for line, problem in misreads(text):
        raise Place(path, known_line=line).error(problem)


def _merged(data: Any) -> Any:
    """Apply `<<` keys: a mapping's own keys win, then those of the earlier source."""
    if isinstance(data, list):
        return [_merged(item) for item in data]
    if not isinstance(data, dict):
        return data
    own = {key: _merged(value) for key, value in data.items()}
    sources = as_list(own.get("<<"))
    if not all(isinstance(source, dict) for source in sources):
        return own
    own.pop("<<", None)
    return {key: value for part in (*reversed(sources), own) for key, value in part.items()}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def items_of(value: Any, place: Place) -> list[tuple[Any, Place]]:
    """Each item of a list, or a lone item, with its place."""
    if isinstance(value, list):
        return [(item, place.at(index)) for index, item in enumerate(value)]
    return [] if value is None else [(value, place)]


def find_files(reference: str, place: Place) -> list[Path]:
    """The files that a path or a glob names, relative to the file that names them."""
    name = reference.removeprefix(FILE)
    if "://" in name:
        raise place.lacks(f"loading from {name.partition('://')[0]}://")
    path = place.base / name
    if path.is_file():
        return [path]
    matches = sorted(glob.glob(name, root_dir=place.base, recursive=True))
    if paths := [place.base / match for match in matches if (place.base / match).is_file()]:
        return paths
    beside = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
    raise place.error(f"no file {name!r} in {place.base}.{likely(path.name, beside)}")


def find_file(reference: str, place: Place) -> Path:
    first, *others = find_files(reference, place)
    if others:
        raise place.error(f"{reference} matches {len(others) + 1} files, where one is needed")
    return first


def follow(value: Any, place: Place) -> list[tuple[Any, Place]]:
    """The items of a list in which any item may be the path of a YAML or JSON file of items."""
    found: list[tuple[Any, Place]] = []
    for item, spot in items_of(value, place):
        if isinstance(item, str) and item.lower().endswith(DATA_SUFFIXES):
            for path in find_files(item, spot):
                found += items_of(read_data(path), Place(path)) or [(None, Place(path))]
        else:
            found.append((item, spot))
    return found


def load_object(path: Path, name: str) -> Any:
    """A name from a Python file, which is run once, and may import the files beside it."""
    key = f"_suite_{path.stem}_{fingerprint([str(path.resolve()), read_text(path)])}"
    if key not in sys.modules:
        spec = spec_from_file_location(key, path)
        if spec is None:
            raise BadSuite(f"{shown(path)} is not a Python file")
        import_from(path.parent)
        module = sys.modules[key] = module_from_spec(spec)
        try:
            exec(compile(read_text(path), path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            del sys.modules[key]
            raise BadSuite(f"loading {shown(path)} raised {error!r}") from error
    return attribute(sys.modules[key], name, shown(path))


def signature_of(function: Callable[..., Any]) -> inspect.Signature:
    """Its annotations are left unread: they may name what only a type checker imports."""
    return inspect.signature(function, annotation_format=Format.STRING)


def attribute(module: object, name: str, where: str) -> Any:
    if not hasattr(module, name):
        raise BadSuite(f"{where} has no {name!r}.{likely(name, dir(module))}")
    return getattr(module, name)
