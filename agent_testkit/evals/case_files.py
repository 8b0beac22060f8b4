"""Find a suite's tests, inline or in CSV, YAML, JSON and JSONL files, as they are written."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from agent_testkit.evals import sources
from agent_testkit.evals.checks import Check, parse_check, parse_expected
from agent_testkit.evals.checks.catalog import KINDS
from agent_testkit.evals.sources import Place
from agent_testkit.evals.tables import OWN_COLUMN, Table, read_table

Written = Iterator[tuple[Any, Place]]
_COLUMNS = [f"__{name}" for name in ("expected", "description", "metric", "threshold")]
_COLUMNS += ["__prefix", "__suffix", "__metadata:KEY", "__config:__expected:threshold"]
_PLAINLY_CHECKS = KINDS.keys() - {"list", "cost", "latency", "python", "rubric"}
_CONFIG = re.compile(r"__config:(__expected\d*):(threshold|weight|metric)")


def written_tests(
    value: Any, place: Place, names: Collection[str], parents: tuple[Path, ...] = ()
) -> Written:
    """Each test under `value`. `names` are the variables that the prompts read."""
    for item, spot in sources.items_of(value, place):
        if not isinstance(item, str):
            yield item, spot
            continue
        if re.search(r"\.(py|[cm]?js|ts|xlsx?)([:#][^/]+)?$", item):
            raise spot.lacks(f"reading tests from code or a workbook ({item})")
        for path in sources.find_files(item, spot):
            if path.resolve() in parents:
                raise spot.error(f"{path.name} includes itself")
            empty = True
            for test in read_tests(path, names, (*parents, path.resolve())):
                empty = False
                yield test
            if empty:
                raise spot.error(f"{path.name} holds no tests")


def read_tests(path: Path, names: Collection[str], parents: tuple[Path, ...] = ()) -> Written:
    suffix = path.suffix.lower()
    if suffix in (".csv", ".tsv"):
        yield from _table_tests(path, names)
    elif suffix == ".jsonl":
        for line, text in enumerate(sources.read_text(path).split("\n"), 1):
            if text.strip():
                yield sources.parse_json(text, path, line), Place(path, known_line=line)
    elif suffix in sources.DATA_SUFFIXES:
        yield from written_tests(sources.read_data(path), Place(path), names, parents)
    else:
        raise Place(path, known_line=1).error("tests are in .csv, .tsv, .yaml, .json or .jsonl")


def _table_tests(path: Path, names: Collection[str]) -> Written:
    table = read_table(path, names)
    header = [_column(name, Place(path, known_line=table.header_line)) for name in table.header]
    spelt = {name.casefold(): name for name in names if name not in header}
    header = [name if name in names else spelt.pop(name.casefold(), name) for name in header]
    _refuse_checks_as_data(table, path)
    for name in header:
        setting = _CONFIG.fullmatch(name)
        if setting and setting[1] not in ("__expected", *header):
            raise Place(path, known_line=table.header_line).error(f"no column {setting[1]}")
    variables = [(at, name) for at, name in enumerate(header) if name and name[:2] != "__"]
    expected = [(at, name) for at, name in enumerate(header) if name.startswith("__expected")]
    others = [(at, n) for at, n in enumerate(header) if n[:2] == "__" and (at, n) not in expected]
    base = path.parent
    for line, cells in table.rows:
        place = Place(path, known_line=line)
        try:
            checks = [(name, parse_expected(cells[at], base)) for at, name in expected]
            test: dict[str, Any] = {"vars": {name: cells[at].strip() for at, name in variables}}
            filled = [(name, check) for name, check in checks if check]
            for at, name in others:
                if cells[at].strip():
                    filled = _apply(name, cells[at], test, filled)
        except ValueError as error:
            raise place.blame(error) from None
        test["assert"] = [check for _, check in filled]
        yield test, place


def _refuse_checks_as_data(table: Table, path: Path) -> None:
    """`expected` is a fine name for a variable, but checks written under it would never run."""
    for at, name in enumerate(table.header):
        if re.fullmatch(r"expected\d*", name, re.IGNORECASE):
            for line, cells in table.rows:
                if (
                    cells[at].partition(":")[0].removeprefix("not-") in _PLAINLY_CHECKS
                    and ":" in cells[at]
                ):
                    raise Place(path, known_line=line).error(
                        f"{cells[at]!r:.40} is a check, so name its column '__{name.lower()}'"
                    )


def _column(name: str, place: Place) -> str:
    """Our own column names in lower case. A misspelt one must not become a variable."""
    if OWN_COLUMN.fullmatch(name):
        kind, _, key = name.partition(":")
        if kind.lower() == "__metadata":
            return f"__metadata:{key.strip()}"
        if kind.lower() != "__config" or _CONFIG.fullmatch(name.lower()):
            return name.lower()
    if name.startswith("__") or OWN_COLUMN.fullmatch(f"_{name}"):
        hint = sources.likely(name, _COLUMNS) or f" Ours are {', '.join(_COLUMNS)}."
        raise place.error(f"unknown column {name!r}.{hint}")
    return name


def _apply(
    column: str, cell: str, test: dict[str, Any], checks: list[tuple[str, Check]]
) -> list[tuple[str, Check]]:
    """Put one cell into the test, and return its checks, which the cell may have changed."""
    kind, _, key = column[2:].partition(":")
    text = cell.strip()
    if kind == "description":
        test[kind] = text
    elif kind == "threshold":
        test[kind] = _number(text, column)
    elif kind in ("prefix", "suffix"):
        test.setdefault("options", {})[kind] = cell
    elif kind == "metadata":
        parts = [part.strip().replace("\\,", ",") for part in re.split(r"(?<!\\),", text)]
        test.setdefault(kind, {})[key.removesuffix("[]")] = parts if key.endswith("[]") else text
    else:
        target, setting = key.split(":") if key else ("__expected", "metric")
        change = {setting: text if setting == "metric" else _number(text, column)}
        return [
            (name, parse_check({**check.spec, **change}, check.base))
            if target in ("__expected", name)
            else (name, check)
            for name, check in checks
        ]
    return checks


def _number(text: str, column: str) -> float:
    """These figures are small, so a comma can only be a decimal mark."""
    try:
        return float(text.removesuffix("%").replace(",", ".")) / (100 if text[-1] == "%" else 1)
    except ValueError:
        raise ValueError(f"{column} must be a number, not {text!r}") from None
