"""Places in a text where a value stands, and how to swap them for something else."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import Any
from urllib.parse import quote

Span = tuple[int, int, str, str]
"""Start, end, the kind of value, and the value."""
Swap = tuple[int, int, str]
"""Start, end, and the text to put there."""
Finder = Callable[[str], Iterable[Span]]
_START, _END = itemgetter(0), itemgetter(1)
_NAME = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-")


def json_escaped(text: str, ascii_only: bool = False) -> str:
    """Text as it stands between the quotes of a JSON string."""
    return json.dumps(text, ensure_ascii=ascii_only)[1:-1]


@lru_cache(maxsize=512)
def spellings(value: str) -> tuple[str, ...]:
    """A value as it stands in plain text, in a URL, and in JSON up to three levels deep."""
    forms = [value, quote(value), quote(value, safe=""), value.replace("/", "\\/")]
    for ascii_only in (False, True):
        form = value
        for _ in range(3):
            form = json_escaped(form, ascii_only)
            forms.append(form)
    return tuple(dict.fromkeys(forms))


def starts_word(text: str, start: int) -> bool:
    # After a backslash, the letter before is an escape such as \n in nested JSON.
    return start == 0 or text[start - 1] not in _NAME or text[start - 2 : start - 1] == "\\"


def _ends_word(text: str, end: int) -> bool:
    after = text[end : end + 2]
    return after[:1] not in _NAME and not (after[:1] == "." and after[1:] in _NAME)


def literal_spans(text: str, kind: str, value: str, whole_word: bool = False) -> Iterator[Span]:
    for form in spellings(value):
        start = text.find(form)
        while start >= 0:
            end = start + len(form)
            if not whole_word or (starts_word(text, start) and _ends_word(text, end)):
                yield start, end, kind, value
            start = text.find(form, end)


def pattern_spans(
    text: str, kind: str, pattern: re.Pattern[str], whole_word: bool = False
) -> Iterator[Span]:
    """Each match, or its first group if the pattern has one."""
    group = 1 if pattern.groups else 0
    position = 0
    while position <= len(text) and (match := pattern.search(text, position)):
        if whole_word and not starts_word(text, match.start()):
            position = match.start() + 1
            continue
        if match[group]:
            yield *match.span(group), kind, match[group]
        position = max(match.end(), match.start() + 1)


def find_all(text: str, finders: Iterable[Finder]) -> list[Span]:
    """Spans in order. Of two that overlap the earlier wins, then the longer, then the first."""
    found = [span for finder in finders for span in finder(text)]
    if len(found) < 2:
        return found
    found.sort(key=_END, reverse=True)
    found.sort(key=_START)
    spans, reached = [], 0
    for span in found:
        if span[0] >= reached:
            spans.append(span)
            reached = span[1]
    return spans


def splice(text: str, swaps: Iterable[Swap]) -> str:
    pieces: list[str] = []
    reached = 0
    for start, end, new in swaps:
        pieces += text[reached:start], new
        reached = end
    return "".join((*pieces, text[reached:])) if pieces else text


def map_text(data: Any, change: Callable[[str], str]) -> Any:
    """JSON-like data with every string changed, keys too."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, dict):
        return {map_text(key, change): map_text(value, change) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [map_text(item, change) for item in data]
    return data
