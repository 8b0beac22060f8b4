"""Append tests to a CSV or TSV text, under its own header and with its own delimiter."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

from agent_testkit.evals.checks import parse_expected
from agent_testkit.evals.improve.append_list import end_line
from agent_testkit.evals.tables import read_table
from agent_testkit.evals.templates import printed

_KEYS = {"vars", "assert", "threshold", "description", "metadata", "options"}
_ELSEWHERE = "Add it to a .yaml, .json or .jsonl data set."


def append_rows(
    text: str, tests: Sequence[dict[str, Any]], newline: str, path: Path, add_columns: bool
) -> str:
    names = dict.fromkeys(name for test in tests for name in test["vars"])
    table = read_table(path, names) if text.strip() else None
    header = [_folded(name) for name in table.header] if table else []
    rows = [_cells(test, header, path.parent) for test in tests]
    new = [name for name in dict.fromkeys(chain(names, *rows)) if name not in header]
    if table is None:
        delimiter = "\t" if path.suffix.lower() == ".tsv" else ","
        text = _line(new, delimiter) + newline
    else:
        delimiter = table.delimiter
        new = [name for name in new if name != "__description"]  # Not worth a column.
        if new and not add_columns:
            raise ValueError(
                f"{path} has no column {', '.join(map(repr, new))}; its columns are "
                f"{', '.join(filter(None, table.header))}. Pass --add-columns to widen every row."
            )
        if new:
            text = _widened(text, table.header_line, delimiter, new)
    lines = (_line([row.get(name, "") for name in header + new], delimiter) for row in rows)
    return end_line(text, newline) + "".join(line + newline for line in lines)


def _folded(name: str) -> str:
    kind, colon, key = name.partition(":")
    return kind.lower() + colon + key.strip() if name.startswith("__") else name


def _line(cells: Iterable[str], delimiter: str) -> str:
    """A space keeps a spreadsheet from running a cell as a formula, and our reader drops it."""
    line = io.StringIO()
    guarded = [" " + cell if cell.startswith(("=", "+", "-", "@")) else cell for cell in cells]
    csv.writer(line, delimiter=delimiter).writerow(guarded)
    return line.getvalue().removesuffix("\r\n")


def _widened(text: str, header_line: int, delimiter: str, names: list[str]) -> str:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines[header_line - 1 :], delimiter=delimiter, skipinitialspace=True)
    width = 0
    for cells in reader:
        if not width:
            width, extra = len(cells) + len(names), delimiter + _line(names, delimiter)
        else:
            extra = delimiter * (width - len(cells)) if cells else ""
        last = header_line + reader.line_num - 2
        content = lines[last].rstrip("\r\n")
        lines[last] = content + extra + lines[last][len(content) :]
    return "".join(lines)


def _cells(test: dict[str, Any], header: list[str], base: Path) -> dict[str, str]:
    cells = {}
    for name, value in test["vars"].items():
        if isinstance(value, dict | list) or printed(value) != printed(value).strip():
            raise ValueError(f"A table cannot hold {name} = {value!r:.60} as it is. {_ELSEWHERE}")
        cells[name] = printed(value)
    options = test.get("options", {})
    if unfit := (test.keys() - _KEYS) | (options.keys() - {"prefix", "suffix"}):
        raise ValueError(f"A table cannot hold a test's {min(unfit)!r}. {_ELSEWHERE}")
    checks = test.get("assert", [])
    spare = (f"__expected{number if number > 1 else ''}" for number in count(1))
    columns = chain(
        (name for name in header if name.startswith("__expected")),
        (name for name in spare if name not in header),
    )
    shared = {check.get("metric") for check in checks}
    metric = shared.pop() if len(shared) == 1 else None
    for check, column in zip(checks, columns, strict=False):
        cells[column] = _check_cell(
            {k: v for k, v in check.items() if k != "metric" or not metric}, base
        )
    extras = {
        "metric": metric,
        "threshold": test.get("threshold"),
        "description": test.get("description"),
        **options,
        **{f"metadata:{name}": value for name, value in test.get("metadata", {}).items()},
    }
    return cells | {f"__{name}": printed(v) for name, v in extras.items() if v not in (None, "")}


def _check_cell(check: dict[str, Any], base: Path) -> str:
    """The cell, if it reads back as the same check."""
    cell: str = check["type"] + (f"({check['threshold']})" if "threshold" in check else "")
    if (value := check.get("value")) is not None:
        if isinstance(value, int | float):
            check = {**check, "value": (value := printed(value))}
        cell += ": " + (value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
    try:
        read_back = parse_expected(cell, base)
    except ValueError:
        read_back = None
    if read_back is None or read_back.spec != check:
        raise ValueError(f"A table's cell cannot hold the check {check}. {_ELSEWHERE}")
    return cell
