"""Read a table as people save it: any usual delimiter, a title above the header, blank rows."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from agent_testkit.evals.sources import MAX_FILE_BYTES, BadSuite, Place, read_text, shown

Row = tuple[int, list[str]]
OWN_COLUMN = re.compile(
    r"__(expected\d*|description|metric|threshold|prefix|suffix|metadata:.+|config:.+)",
    re.IGNORECASE,
)
_HEADER_WITHIN = 20
_QUOTING = 'Put a cell that holds {!r} or a quote in quotes, and double the quotes inside it ("").'


@dataclass(frozen=True)
class Table:
    """Each row is its first line's number and one cell for each name in `header`."""

    header: list[str]
    rows: list[Row]
    delimiter: str
    header_line: int


def read_table(path: Path, expected: Collection[str] = ()) -> Table:
    """`expected` are column names, besides our own, by which the header can be told."""
    text = read_text(path)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    header_line, delimiter = _find_header(text, path, {name.casefold() for name in expected})
    rows = _rows(text, path, delimiter)
    above = []
    for line, cells in rows:
        if line == header_line:
            break
        above.append((line, _filled(cells)))
    header = [cell.strip() for cell in cells]
    for line, filled in above:
        if filled >= max(2, _filled(header)):
            raise Place(path, known_line=line).error(
                f"this row is above the header on line {header_line}, and is too wide for a "
                "title. Remove it, or move it below."
            )
    for name in header:
        if name and header.count(name) > 1:
            raise Place(path, known_line=header_line).error(f"the column {name!r} appears twice")
    body = [(line, _fitted(cells, header, delimiter, path, line)) for line, cells in rows]
    return Table(header, body, delimiter, header_line)


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _rows(text: str, path: Path, delimiter: str, strict: bool = True) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        message = f"the row's quotes do not pair up ({error}). {_QUOTING.format(delimiter)}"
        raise Place(path, known_line=line).error(message) from None


def _find_header(text: str, path: Path, expected: set[str]) -> tuple[int, str]:
    """The first row with the most known names, split by the delimiter that gives most cells."""
    start = text[: 2**18]
    candidates = []
    for delimiter in "\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|":
        for line, cells in islice(_rows(start, path, delimiter, strict=False), _HEADER_WITHIN):
            names = {cell.strip().casefold() for cell in cells}
            known = sum(name in expected or bool(OWN_COLUMN.fullmatch(name)) for name in names)
            candidates.append(((known, -line, len(cells)), line, delimiter))
    if not candidates:
        raise BadSuite(f"{shown(path)}: the table is empty")
    _, line, delimiter = max(candidates, key=lambda candidate: candidate[0])
    return line, delimiter


def _fitted(
    cells: list[str], header: list[str], delimiter: str, path: Path, line: int
) -> list[str]:
    width = len(header)
    if len(cells) == width and all(header) and cells != header:
        return cells
    place = Place(path, known_line=line)
    if [cell.strip() for cell in cells] == header:
        raise place.error("the header appears again. Remove this row.")
    if any(header[len(cells) :]) or _filled(cells[width:]):
        hint = _QUOTING.format(delimiter) if len(cells) > width else "Add the missing cells."
        raise place.error(f"the row has {len(cells)} cells, and the header has {width}. {hint}")
    cells = (cells + [""] * width)[:width]
    for number, (name, cell) in enumerate(zip(header, cells, strict=True), 1):
        if cell.strip() and not name:
            raise place.error(f"column {number} holds {cell!r:.40}, but has no name in the header")
    return cells
