"""Store a stream's events without repeating their envelope, and bind values split across them."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, chain, count, groupby

from agent_testkit.cassette.storage.schema import EventRun
from agent_testkit.cassette.storage.store import MAX_BYTES
from agent_testkit.cassette.values.binding import JSON_STRING
from agent_testkit.cassette.values.spans import Swap, json_escaped, splice
from agent_testkit.wire import PIECE_FIELDS

type Swaps = Callable[[str], list[Swap]]
_PIECE = "@{piece}"
_TOKEN = re.compile(rf"({JSON_STRING.pattern[1:-1]}:?|\d[\d.]*)")
# One character of a JSON string, as it is written. A surrogate pair is one.
_CHARACTER = re.compile(r"(?i:\\ud[89ab]..\\ud[c-f]..)|\\u....|\\?.", re.DOTALL)
_PIECE_KEYS = frozenset(f'"{name}"' for name in PIECE_FIELDS)
# What tells apart the texts that one stream interleaves. Index 0 is often left out.
_CHANNEL = re.compile(r'ndex": ?[1-9]\d*|"item_id": ?"[^"]*"|"type": ?"response\.[^"]*"')
_TEXT_DATA = re.compile(r"(?:(?<=^data: )|(?<=^data:)(?! ))([^\r\n]*)", re.MULTILINE)


def rewrite(events: list[str], swaps_in: Swaps) -> list[str]:
    """Apply swaps to the texts in `events`. A split value moves whole into its first event."""
    rows: list[list[str]] = []
    channels: dict[tuple[str, ...] | None, list[tuple[list[str], int, str]]] = {}
    for event in events:
        is_json = '{"' in event or "{\n" in event or "{\r" in event
        rows.append(row := (JSON_STRING if is_json else _TEXT_DATA).split(event))
        for at in _piece_places(row) if is_json else range(1, len(row), 2):
            channel = (row[at - 2], *_CHANNEL.findall(event)) if is_json else None
            channels.setdefault(channel, []).append((row, at, row[at]))
            row[at] = ""

    pieces = []
    for channel, places in channels.items():
        quoted = channel is not None
        swaps = _across([_text(cell, quoted) for _, _, cell in places], swaps_in)
        for index, (row, at, cell) in enumerate(places):
            pieces.append(
                (row, at, _swapped(cell, swaps[index], quoted) if index in swaps else cell)
            )
    _swap_cells(rows, swaps_in, quoted=True)
    _swap_cells(rows, swaps_in, quoted=False)
    for row, at, cell in pieces:
        row[at] = cell
    return list(map("".join, rows))


def _piece_places(row: list[str]) -> list[int]:
    return [
        at
        for at in range(3, len(row), 2)
        if row[at - 2] in _PIECE_KEYS and row[at - 1].strip() == ":"
    ]


def _swap_cells(rows: list[list[str]], swaps_in: Swaps, quoted: bool) -> None:
    """Swap in the strings, or in what lies between them. Events repeat most of both."""
    which = slice(int(quoted), None, 2)
    distinct = dict.fromkeys(chain.from_iterable(row[which] for row in rows))
    texts = {cell: _text(cell, quoted) for cell in distinct if len(cell) > 3 or "@" in cell}
    if swaps_in("\n".join(texts.values())):
        new = {
            cell: _swapped(cell, swaps, quoted)
            for cell, text in texts.items()
            if (swaps := swaps_in(text))
        }
        for row in rows:
            row[which] = [new.get(cell, cell) for cell in row[which]]


def _text(cell: str, quoted: bool) -> str:
    if not quoted:
        return cell
    return str(json.loads(cell)) if "\\" in cell else cell[1:-1]


def _swapped(cell: str, swaps: list[Swap], quoted: bool) -> str:
    """Swaps count in the cell's text. What they leave alone keeps the escapes that it came with."""
    if not quoted:
        return splice(cell, swaps)
    starts = list(accumulate(map(len, _CHARACTER.findall(cell[1:-1])), initial=1))
    last = len(starts) - 1
    moved = [
        (starts[start], starts[min(end, last)], json_escaped(new)) for start, end, new in swaps
    ]
    return splice(cell, moved)


def _across(pieces: list[str], swaps_in: Swaps) -> dict[int, list[Swap]]:
    """The swaps in the joined text, by the index of the piece that each one touches."""
    joined = "".join(pieces)
    ends = list(accumulate(map(len, pieces)))
    swaps: dict[int, list[Swap]] = {}
    for start, end, new in swaps_in(joined):
        first, last = bisect_right(ends, start), bisect_right(ends, end - 1)
        if first != last and joined.startswith("@{", start):
            continue  # A mark that only the joining has made.
        for index in range(first, last + 1):
            offset = ends[index] - len(pieces[index])
            swap = max(start - offset, 0), end - offset, new if index == first else ""
            swaps.setdefault(index, []).append(swap)
    return swaps


def pack(events: list[str]) -> list[str | EventRun]:
    packed: list[str | EventRun] = []
    for _, group in groupby(map(_TOKEN.split, events), key=_envelope):
        rows = list(group)
        if len(rows) < 3 or all(row == rows[0] for row in rows):
            packed += map("".join, rows)
        else:
            packed.append(_run(rows))
    return packed


def _envelope(row: list[str]) -> tuple[str, int, list[str]]:
    keys = [token for token in row[1::2] if token[-1] == ":"]
    return "".join(row[2::2]).replace(" ", ""), len(row), keys


def _run(rows: list[list[str]]) -> EventRun:
    each, columns = "", []
    for column in zip(*rows, strict=True):
        if len(set(column)) == 1:
            each += column[0]
        elif all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in column):
            each += f'"{_PIECE}"'
            columns.append([cell[1:-1] for cell in column])
        else:
            each += _PIECE
            columns.append(list(column))
    used = set("".join(cell for column in columns for cell in column))
    mark = "|" if "|" not in used else next(c for c in map(chr, count(0xA6)) if c not in used)
    return EventRun(each, [mark.join(column) for column in columns], mark)


def unpack(packed: list[str | EventRun], end: str) -> Iterator[list[str]]:
    """For each entry, cells that join into its events, each followed by `end`."""
    size = 0
    for entry in packed:
        if isinstance(entry, str):
            yield [entry, end]
            continue
        fixed = (entry.each + end).split(_PIECE)
        columns = [line.split(entry.split_at) for line in entry.pieces]
        size += (len(entry.each) + len(end)) * len(columns[0])
        if size > 4 * MAX_BYTES:
            raise ValueError(f"a stream unpacks to more than {MAX_BYTES >> 18} MB")
        if len(columns) != len(fixed) - 1 or len(set(map(len, columns))) != 1:
            raise ValueError("the pieces of a stream do not fit their event")
        row = [""] * (2 * len(fixed) - 1)
        row[::2] = fixed
        cells = row * len(columns[0])
        for index, column in enumerate(columns):
            cells[2 * index + 1 :: len(row)] = column
        yield cells


def expand(packed: list[str | EventRun], end: str) -> list[str]:
    """The events themselves."""
    events = []
    for entry, cells in zip(packed, unpack(packed, end), strict=True):
        width = 2 if isinstance(entry, str) else 2 * len(entry.pieces) + 1
        events += ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]
    return events
