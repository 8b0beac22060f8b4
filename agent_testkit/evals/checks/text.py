"""Checks on plain text. Texts are compared in NFC, so the two spellings of é or が are one."""

import re
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from agent_testkit.evals.checks import shapes
from agent_testkit.evals.checks.json_text import parse_json, same
from agent_testkit.evals.checks.terms import (
    BadCheck,
    Check,
    Finding,
    Graders,
    Subject,
    Test,
    as_text,
    shorten,
)

_HAN_AND_KANA = "々-〇ぁ-ゖゝゞァ-ヺー-ヾ\u3400-\u9fff\uf900-\ufaffｦ-ﾝ\U00020000-\U000323af"
_LEVENSHTEIN_THRESHOLD = 5


def composed(text: str) -> str:
    return normalize("NFC", text)


def _caseless(text: str) -> str:
    return composed(text.casefold())


def _quoted(texts: list[str]) -> str:
    return ", ".join(repr(shorten(text)) for text in texts)


def equals(value: Any, check: Check) -> Test:
    if isinstance(value, Mapping | list | tuple) or hasattr(value, "model_dump"):
        return _equals_data(parse_json(composed(as_text(value))))
    wanted = composed(shapes.scalar(value))

    def test(subject: Subject, graders: Graders) -> Finding:
        got = composed(subject.text)
        if got == wanted:
            return Finding(True, "The output equals the value")
        pairs = enumerate(zip(got, wanted, strict=False))
        differs = next((at for at, (a, b) in pairs if a != b), min(len(got), len(wanted)))
        start = max(differs - 30, 0)
        cut = "…" if start else ""
        got, other = (repr(cut + shorten(text[start:])) for text in (got, wanted))
        return Finding(False, f"The output is {got}, not {other}")

    return test


def _equals_data(wanted: Any) -> Test:
    def test(subject: Subject, graders: Graders) -> Finding:
        try:
            got = parse_json(composed(subject.text))
        except ValueError as error:
            return Finding(False, f"The output is not JSON: {error}")
        if same(got, wanted):
            return Finding(True, "The output equals the value")
        got, other = (shorten(as_text(data), 200) for data in (got, wanted))
        return Finding(False, f"The output is {got}, not {other}")

    return test


def _refuse_other_separators(value: str) -> None:
    """Forbidden words that were read as one long item would never be found."""
    if mark := re.search("[;|，、；]", re.sub('"[^"]*"', "", value)):
        raise BadCheck(
            f"Separate the items with ASCII commas, or put one that holds {mark[0]!r} in "
            "double quotes",
            got=value,
        )


def contains(value: Any, check: Check) -> Test:
    name = check.name
    wanted = [shapes.text(value)] if name.endswith("contains") else shapes.listed(value)
    if check.type != name and not name.endswith("contains") and isinstance(value, str):
        _refuse_other_separators(value)
    fold = _caseless if name.startswith("i") else composed
    needed = 1 if name.endswith("-any") else len(wanted)

    def test(subject: Subject, graders: Graders) -> Finding:
        got = fold(subject.text)
        found = [text for text in wanted if fold(text) in got]
        if len(found) >= needed:
            return Finding(True, f"The output contains {_quoted(found)}")
        missing = [text for text in wanted if fold(text) not in got]
        return Finding(False, f"The output does not contain {_quoted(missing)}")

    return test


def starts_with(value: Any, check: Check) -> Test:
    wanted = composed(shapes.text(value))

    def test(subject: Subject, graders: Graders) -> Finding:
        start = composed(subject.text)[: len(wanted)]
        other = "" if start == wanted else f", not {_quoted([wanted])}"
        return Finding(not other, f"The output starts with {_quoted([start])}{other}")

    return test


def count_words(text: str) -> int:
    """Words lie between spaces, but each Chinese or Japanese character counts as one."""
    character = re.compile(f"[{_HAN_AND_KANA}]")
    word = re.compile(rf"[{_HAN_AND_KANA}]|(?:(?![{_HAN_AND_KANA}])\w['.-]?)+")
    pieces = composed(text).split()
    return sum(len(word.findall(piece)) if character.search(piece) else 1 for piece in pieces)


def word_count(value: Any, check: Check) -> Test:
    allowed = shapes.bounds(shapes.mapping(shapes.counted(value), ("min", "max")))

    def test(subject: Subject, graders: Graders) -> Finding:
        words = count_words(subject.text)
        return Finding(words in allowed, f"The word count is {words}; the range is {allowed}")

    return test


def levenshtein(value: Any, check: Check) -> Test:
    from rapidfuzz.distance import Levenshtein

    wanted = composed(shapes.scalar(value))
    limit = _LEVENSHTEIN_THRESHOLD if check.threshold is None else int(check.threshold)
    counted = limit + 100  # Counting stops here, which keeps long texts quick.

    def test(subject: Subject, graders: Graders) -> Finding:
        edits = Levenshtein.distance(composed(subject.text), wanted, score_cutoff=counted)
        distance = edits if edits <= counted else f"over {counted}"
        return Finding(edits <= limit, f"The edit distance is {distance}; the limit is {limit}")

    return test
