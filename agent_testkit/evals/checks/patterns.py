"""The `regex` check. Patterns mean what they do in JavaScript, which promptfoo runs them in."""

from functools import lru_cache
from typing import Any

import regex

from agent_testkit.evals.checks import shapes
from agent_testkit.evals.checks.terms import (
    BadCheck,
    Check,
    CheckError,
    Finding,
    Graders,
    Subject,
    Test,
    shorten,
)
from agent_testkit.evals.checks.text import composed

SECONDS = 5.0
_TOKEN = regex.compile(r"\\k<\w+>|\\.|\[(?:\\.|[^\]\\])*\]|\$", regex.DOTALL)
_LITERAL = regex.compile(r"/.+/(g?[im]|ig|g)|/\^.*/|/.*\$/")
_IN_CLASS = {r"\d": "0-9", r"\w": "A-Za-z0-9_"}


@lru_cache(maxsize=1024)
def _compile(pattern: str) -> Any:
    multiline = regex.match(r"\(\?[a-z]*m", pattern)

    def translate(found: Any) -> str:
        token: str = found[0]
        if token == "$":  # Python's also matches before a last line break.
            return token if multiline else r"\Z"
        if token.startswith(r"\k<"):
            return rf"\g{token[2:]}"
        if token == "[^]":
            return "(?s:.)"
        escapes = set(regex.findall(r"(?s)\\(.)", token))
        if token.startswith("[") and not escapes & {"D", "W"}:
            return str(regex.sub(r"\\.", lambda part: _IN_CLASS.get(part[0], part[0]), token))
        # With Unicode rules, \b42\b would not be found in 答案是42.
        return f"(?a:{token})" if escapes & set("dDwWbB") else token

    return regex.compile(_TOKEN.sub(translate, composed(pattern)))


def matches(value: Any, check: Check) -> Test:
    written = shapes.text(value)
    if _LITERAL.fullmatch(written):
        raise BadCheck(
            f"{shorten(written)!r} would look for the slashes too. Leave them out, and start with "
            r"(?i) to ignore case. A first slash that is meant is written \/."
        )
    try:
        pattern = _compile(written)
    except regex.error as error:
        raise BadCheck(f"{shorten(written)!r} is not a regular expression: {error.msg}") from None

    def test(subject: Subject, graders: Graders) -> Finding:
        try:
            found = pattern.search(composed(subject.text), timeout=SECONDS)
        except TimeoutError:
            raise CheckError(f"The search for /{written}/ took over {SECONDS:g} s") from None
        if found:
            return Finding(True, f"The output matches /{written}/ at {shorten(found[0])!r}")
        return Finding(False, f"The output does not match /{written}/")

    return test
