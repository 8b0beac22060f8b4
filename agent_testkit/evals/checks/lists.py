"""The `list` check: an output's items, whatever bullets or numbering it uses."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from agent_testkit.evals.checks import shapes
from agent_testkit.evals.checks.json_text import parse_json
from agent_testkit.evals.checks.terms import (
    Check,
    Finding,
    Graders,
    Subject,
    Test,
    as_text,
    shorten,
)

_HAN_NUMBER = "[一二三四五六七八九十]{1,3}"
_NUMBERING = (
    r"(?:\d{1,3}(?:[.．](?!\d)|[)）、])"
    rf"|[(（](?:\d{{1,3}}|{_HAN_NUMBER}|[a-zア-コ])[)）]"
    rf"|{_HAN_NUMBER}[、.．]|第{_HAN_NUMBER}[，,、：:]|[①-⒛❶-❿㈠-㈩])"
)
_BULLET = r"[-*+–—](?:\s|(?=[^\x00-\x7f—–]))|[•·・･●○◦▪■□◆◇★☆※‣－＊]|(?:[a-zA-Z]|[ivx]{2,4})[.)]\s"
_ITEM = re.compile(rf"(\s*)(?:#+ )?(?:\*\*)?(?:{_NUMBERING}|{_BULLET})(.*)")
_INLINE = re.compile(rf"(?:^|(?<=[\s，；。：:;])|(?=[①-⒛(（])){_NUMBERING}")
_KEYS = ("items", "ordered", "allowExtra", "min", "max", "separator")


def marked_items(text: str) -> list[str]:
    """The items of a JSON array, or of the outermost level of bullets or numbers."""
    with suppress(ValueError):
        if isinstance(data := parse_json(text), list):
            return [as_text(item) for item in data]
    lines = [found for line in text.splitlines() if (found := _ITEM.fullmatch(line))]
    if len(lines) < 2:
        for line in text.splitlines():
            if len(pieces := _INLINE.split(line)) > 2:
                return pieces[1:]
    outermost = min((len(found[1]) for found in lines), default=0)
    return [found[2] for found in lines if len(found[1]) <= outermost + 1]


def _plain(item: str) -> str:
    """An item without its case, width, emphasis, quotes and closing punctuation."""
    words = normalize("NFKC", item).casefold().split()
    return " ".join(words).lstrip("*_`\"'“「 ").rstrip("*_`\"'”」.,;。、 ")


def _items(text: str, separator: str | None, unmarked: bool) -> list[str]:
    pieces = text.split(separator) if separator else marked_items(text)
    if not pieces and unmarked:
        lines = text.strip().splitlines()
        pieces = lines if len(lines) > 1 else re.split("[,，、;；]", text)
    return [item for item in map(_plain, pieces) if item]


def is_list(value: Any, check: Check) -> Test:
    if not isinstance(value, Mapping):
        value = shapes.counted(value) if str(value).isdecimal() else {"items": value}
    shapes.mapping(value, _KEYS)
    named = "items" in value
    wanted = [_plain(item) for item in shapes.listed(value["items"], "items")] if named else []
    allowed = shapes.bounds(value, shapes.Bounds(1))
    ordered, allow_extra = shapes.flag(value, "ordered"), shapes.flag(value, "allowExtra")
    separator = shapes.text(value["separator"], "separator") if "separator" in value else None

    def test(subject: Subject, graders: Graders) -> Finding:
        # Any prose has commas or lines, so these make a list only where its items are compared.
        items = _items(subject.text, separator, unmarked=named)
        if not items and not named and subject.text.strip() != "[]":
            return Finding(False, "The output has no bullets, numbering or JSON array")
        faults = []
        if missing := list((Counter(wanted) - Counter(items)).elements()):
            faults.append(f"lacks {missing}")
        extra = list((Counter(items) - Counter(wanted)).elements())
        if extra and named and not allow_extra:
            faults.append(f"also has {shorten(str(extra), 200)}")
        rest = iter(items)
        if ordered and not faults and not all(item in rest for item in wanted):
            faults.append(f"is not in the order {wanted}")
        if not missing and len(items) not in allowed:
            faults.append(f"has {len(items)} items, not {allowed}")
        if faults:
            return Finding(False, f"The list {', and '.join(faults)}")
        return Finding(True, f"The list is {shorten(str(items), 200)}")

    return test
