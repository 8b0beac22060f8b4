"""Print a failure as a test to paste."""

import ast
import inspect
import linecache
import re
from itertools import groupby
from types import FrameType
from typing import Any


class _Source(str):
    def __repr__(self) -> str:
        return str(self)


def abbreviated(value: Any) -> Any:
    """A stand-in whose repr evaluates to `value`, with repetition written as multiplication."""
    if isinstance(value, dict):
        return {abbreviated(key): abbreviated(item) for key, item in value.items()}
    if isinstance(value, list):
        items = [abbreviated(item) for item in value]
        if len(items) > 10 and len(list(groupby(map(repr, items)))) == 1:
            return _Source(f"{items[:1]!r} * {len(items)}")
        return items
    if not isinstance(value, str):
        return value
    pieces, done = [], 0
    for run in re.finditer(r"(?s)(.{1,8}?)\1{19,}", value):
        pieces += [repr(value[done : run.start()]), f"{run[1]!r} * {len(run[0]) // len(run[1])}"]
        done = run.end()
    pieces.append(repr(value[done:]))
    return _Source(" + ".join(piece for piece in pieces if piece != "''") or "''")


def pasteable(caller: FrameType, only: str, fallback: str) -> str:
    """The test that made the call, renamed, with the call narrowed to one example."""
    source = "".join(linecache.getlines(caller.f_code.co_filename, caller.f_globals))
    place = inspect.getframeinfo(caller, 0).positions
    nodes = list(ast.walk(ast.parse(source)))
    call = next((node for node in nodes if isinstance(node, ast.Call) and _at(node, place)), None)
    if call is None:
        return f"def test_regression():\n    {fallback}, only={only})"
    dropped = ("only", "max_examples", "seed", "settings")
    call.keywords = [keyword for keyword in call.keywords if keyword.arg not in dropped]
    call.keywords.append(ast.keyword("only", ast.Name(only.replace("\n", "\n    "))))
    for node in (
        each for each in reversed(nodes) if isinstance(each, ast.FunctionDef | ast.AsyncFunctionDef)
    ):
        if node.name.startswith("test") and call in ast.walk(node):
            node.name += "_regression"
            return ast.unparse(node)
    return f"def test_regression():\n    {ast.unparse(call)}"


def _at(node: ast.Call, place: Any) -> bool:
    return (node.end_lineno, node.end_col_offset) == (place.end_lineno, place.end_col_offset)
