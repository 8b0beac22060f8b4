"""Add tests to a data set, once each, and leave what it already holds as it is."""

import os
import shutil
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path
from typing import Any

import orjson

from agent_testkit.evals import sources
from agent_testkit.evals.case_files import read_tests, written_tests
from agent_testkit.evals.cases import MAX_CASES
from agent_testkit.evals.checks import parse_check
from agent_testkit.evals.improve.append_list import append_json, append_lines, append_yaml
from agent_testkit.evals.improve.append_table import append_rows
from agent_testkit.evals.sources import FILE, Place
from agent_testkit.evals.templates import printed

Test = dict[str, Any]
TABLES = (".csv", ".tsv")
_APPENDERS = {
    ".yaml": append_yaml,
    ".yml": append_yaml,
    ".json": append_json,
    ".jsonl": append_lines,
}


@dataclass(frozen=True)
class Addition:
    """The tests that were written, and those whose input the data set already had."""

    added: list[Test]
    duplicates: list[Test]


def input_key(variables: object, turns: object = None) -> bytes:
    """What makes two tests the same case. As in a table, 5 is "5" and a blank is no value."""
    if isinstance(variables, Mapping):
        texts = {
            str(name): unicodedata.normalize("NFC", printed(value))
            for name, value in variables.items()
        }
        variables = {name: text.replace("\r\n", "\n") for name, text in texts.items() if text}
    return orjson.dumps([variables or {}, turns or []], str, orjson.OPT_SORT_KEYS)


def _key(test: Test) -> bytes:
    return input_key(test.get("vars"), test.get("turns"))


def _case_keys(test: Test) -> Iterator[bytes]:
    """A test with a list of texts stands for one case for each of them."""
    yield _key(test)
    values, options = test.get("vars"), test.get("options")
    if isinstance(values, dict) and not (options and "disableVarExpansion" in options):
        lists = {n: v for n, v in values.items() if v and type(v) is list and type(v[0]) is str}
        for picks in islice(product(*lists.values()), MAX_CASES if lists else 0):
            yield input_key(values | dict(zip(lists, picks, strict=True)), test.get("turns"))


def held_tests(path: Path, names: Collection[str] = ()) -> list[Test]:
    """The tests of a data set or of a suite. `names` are columns by which to find a header."""
    suffix = path.suffix.lower()
    if suffix not in (*TABLES, *_APPENDERS):
        raise ValueError(f"{path}: a data set is a .csv, .tsv, .yaml, .json or .jsonl file")
    if not path.exists() or not sources.read_text(path).strip():
        return []
    if suffix in sources.DATA_SUFFIXES:
        data, place = sources.read_data(path), Place(path)
        if isinstance(data, dict) and "tests" in data:
            data, place = data["tests"], place.at("tests")
        if isinstance(data, str):
            raise place.error(f"the tests are in {data}. Add to that file.")
        if not isinstance(data, list | None):
            raise place.error("expected a list of tests, or a suite with a list under `tests`")
        found = list(written_tests(data, place, names))
    else:
        found = list(read_tests(path, names))
    for test, place in found:
        if not isinstance(test, dict):
            raise place.error(f"a test must be a mapping of keys, not {test!r:.60}")
    return [test for test, _ in found]


def only_variable(path: Path) -> str:
    """The one variable that the data set's tests have, or `input` if they have none."""
    held = [test.get("vars") for test in held_tests(path)]
    names = sorted({name for values in held if isinstance(values, dict) for name in values})
    if len(names) > 1:
        raise ValueError(f"Say with --var which of {', '.join(names)} gets the user's message")
    return str(names[0]) if names else "input"


def add_tests(
    path: Path, tests: Iterable[Test], *, add_columns: bool = False, dry_run: bool = False
) -> Addition:
    """Append the tests whose variables are new, in the file's own format and style.

    Nothing is written unless the result reads back as the old tests followed by the new ones.
    A table gains a column only if `add_columns` allows it, because that touches every row.

        add_tests(Path("cases.csv"), [{"vars": {"question": "Why?"}}])
    """
    tests = list(tests)
    names = {name for test in tests for name in test["vars"]}
    held = held_tests(path, names)
    known = {key for test in held for key in _case_keys(test)}
    addition = Addition([], [])
    for test in tests:
        (addition.duplicates if _key(test) in known else addition.added).append(test)
        known.add(_key(test))
    if not addition.added:
        return addition
    for test in addition.added:
        _refuse_bad(test, path)
    text = path.read_bytes().decode() if path.exists() else ""
    mark, body = ("\ufeff", text[1:]) if text.startswith("\ufeff") else ("", text)
    newline = "\r\n" if "\r\n" in body else "\r" if "\r" in body and "\n" not in body else "\n"
    if path.suffix.lower() in TABLES:
        body = append_rows(body, addition.added, newline, path, add_columns)
    else:
        body = _APPENDERS[path.suffix.lower()](body, addition.added, newline)
    if not dry_run:
        _replace(path, mark + body, [*held, *addition.added], names)
    return addition


def _refuse_bad(test: Test, path: Path) -> None:
    for name, value in test["vars"].items():
        if isinstance(value, str) and value.startswith(FILE):
            raise ValueError(f"{name} is {value!r:.60}, which a data set would read as a file")
    for check in test.get("assert", ()):
        parse_check(check, path.parent)


def _replace(path: Path, text: str, expected: list[Test], names: Collection[str]) -> None:
    target = path.resolve()  # Through a link, so that the link stays one.
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{target.stem}.{os.getpid()}{path.suffix}")
    try:
        draft.write_bytes(text.encode())
        try:
            intact = list(map(_key, held_tests(draft, names))) == list(map(_key, expected))
        except sources.BadSuite:
            intact = False
        if not intact:
            raise ValueError(
                f"{path} was left as it is: with the new tests it would not read back the same. "
                "Add them to a new .yaml or .jsonl file, and list that in the suite."
            )
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
