"""Fill in `{{variables}}`. A value is inserted once, as data, and is never itself a template."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from agent_testkit.evals.sources import likely
from agent_testkit.results.evals import as_text

_NAME = re.compile(r"\{\{\s*(?!(?:true|false|none|null|env)\b)([^\W\d]\w*)\s*\}\}")
_SYNTAX = re.compile(r"\{[{%#]")
Renderer = Callable[[Mapping[str, Any]], str]


class TemplateError(ValueError):
    """A template that does not parse, or that cannot be filled in."""


def render(template: str, variables: Mapping[str, Any]) -> str:
    """`render("Hi {{name}}", {"name": "Ada"})`. A name with no value is a TemplateError."""
    return _compile(template)[0](variables) if "{" in template else template


def variables(template: str) -> set[str]:
    """The names that a template reads. Bad syntax is a TemplateError."""
    return set(_compile(template)[1]) if "{" in template else set()


def map_text(data: Any, change: Callable[[str], Any]) -> Any:
    """Nested lists and mappings with each text in them changed."""
    if isinstance(data, str):
        return change(data)
    if isinstance(data, list):
        return [map_text(item, change) for item in data]
    if isinstance(data, dict):
        return {key: map_text(value, change) for key, value in data.items()}
    return data


def printed(value: Any) -> str:
    """A value as Nunjucks prints it, except that a mapping is JSON."""
    if isinstance(value, str):
        return value
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        return ",".join(map(printed, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else as_text(value)


def missing(name: str, known: Mapping[str, Any]) -> TemplateError:
    hint = (
        likely(name, map(str, known)) or f" The case has: {', '.join(map(str, known)) or 'none'}."
    )
    return TemplateError(f"the variable {name!r} has no value.{hint}")


@lru_cache(maxsize=4096)
def _compile(template: str) -> tuple[Renderer, frozenset[str]]:
    pieces = _NAME.split(template)
    if any(_SYNTAX.search(text + "{") for text in pieces[:-1:2]) or _SYNTAX.search(pieces[-1]):
        from agent_testkit.evals.nunjucks import compile_template

        return compile_template(template)

    # Most templates only name variables, and for those Jinja's import is the largest cost.
    names = pieces[1::2]

    def fill(values: Mapping[str, Any]) -> str:
        filled = pieces.copy()
        try:
            filled[1::2] = [printed(values[name]) for name in names]
        except KeyError as error:
            raise missing(error.args[0], values) from None
        return "".join(filled)

    return fill, frozenset(names)
