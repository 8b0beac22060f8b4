"""Jinja, set up to read Nunjucks templates as promptfoo does."""

import json
import os
import re
from collections.abc import Mapping, Sized
from typing import Any

import jinja2
from jinja2 import meta, nodes

from agent_testkit.evals.sources import likely
from agent_testkit.evals.templates import Renderer, TemplateError, missing, printed


class _Undefined(jinja2.StrictUndefined):
    """May be tested, as in `{% if hint %}`, but never printed or looped over."""

    __slots__ = ()
    __bool__ = jinja2.Undefined.__bool__  # type: ignore[assignment]
    __eq__ = jinja2.Undefined.__eq__  # type: ignore[assignment]
    __ne__ = jinja2.Undefined.__ne__  # type: ignore[assignment]
    __hash__ = jinja2.Undefined.__hash__  # type: ignore[assignment]


class _Environment(jinja2.Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """As in JavaScript, `order.items` is a key, and `list.length` is a length."""
        if isinstance(obj, Mapping) and attribute in obj:
            return obj[attribute]
        if attribute == "length" and isinstance(obj, Sized) and not isinstance(obj, Mapping):
            return len(obj)
        return super().getattr(obj, attribute)


def _finalize(value: Any) -> str:
    if isinstance(value, jinja2.Undefined):
        return str(value)
    if callable(value):
        raise TemplateError(f"{getattr(value, '__name__', value)!r} has no value")
    return printed(value)


def _dump(value: Any, indent: int | None = None) -> str:
    separators = (",", ": " if indent else ":")
    return json.dumps(value, ensure_ascii=False, indent=indent, separators=separators, default=str)


def _pairs(value: Any) -> Any:
    return value.items() if isinstance(value, Mapping) else value


_JINJA = _Environment(undefined=_Undefined, finalize=_finalize, keep_trailing_newline=True)
_JINJA.filters |= {"dump": _dump, "load": json.loads, "pairs": _pairs}
_JINJA.globals |= {"null": None, "env": os.environ}
_TAG = re.compile(r"\{%.*?%\}", re.DOTALL)
_SPELLINGS = re.compile(r"""("[^"]*"|'[^']*')|\belseif\b|[=!]==""")


def _respell(tag: re.Match[str]) -> str:
    jinja = {"elseif": "elif", "===": "==", "!==": "!="}
    return _SPELLINGS.sub(lambda word: word[1] or jinja[word[0]], tag[0])


def compile_template(source: str) -> tuple[Renderer, frozenset[str]]:
    try:
        tree = _JINJA.parse(_TAG.sub(_respell, source))
        for used in tree.find_all(nodes.Filter):
            if used.name not in _JINJA.filters:
                raise TemplateError(f"no filter {used.name!r}.{likely(used.name, _JINJA.filters)}")
        for loop in tree.find_all(nodes.For):
            if isinstance(loop.target, nodes.Tuple):  # `for key, value in mapping`
                loop.iter = nodes.Filter(loop.iter, "pairs", [], [], None, None, lineno=loop.lineno)
        names = frozenset(meta.find_undeclared_variables(tree.set_environment(_JINJA)))  # type: ignore[arg-type]
        template = _JINJA.from_string(tree)
    except jinja2.TemplateSyntaxError as error:
        raise TemplateError(
            f"line {error.lineno} of the template: {error.message} "
            "(put literal braces between {% raw %} and {% endraw %})"
        ) from None

    def fill(values: Mapping[str, Any]) -> str:
        try:
            return template.render(values)
        except Exception as error:
            if name := re.fullmatch(r"'(\w+)' is undefined", str(error)):
                raise missing(name[1], values) from None
            raise TemplateError(f"the template cannot be filled in: {error}") from None

    return fill, names
