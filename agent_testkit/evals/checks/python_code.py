"""Run a user's Python check, in this process."""

import ast
import asyncio
import json
import math
import re
from collections.abc import Callable
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from agent_testkit.evals import sources
from agent_testkit.evals.checks.scripts import LACKING_CONTEXT, Function
from agent_testkit.evals.checks.terms import BadCheck, CheckError
from agent_testkit.evals.patience import call_anywhere
from agent_testkit.evals.sources import signature_of

SECONDS = 300.0


class Context(dict[str, Any]):
    """Read by key or by attribute. A part that we lack is an error, so no check is skipped."""

    def __missing__(self, key: str) -> Any:
        if key in LACKING_CONTEXT:
            raise CheckError(f"context.{key} is a promptfoo feature that agent-testkit lacks")
        raise KeyError(key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self or key in LACKING_CONTEXT else default

    def __getattr__(self, key: str) -> Any:
        try:
            return self[key]
        except KeyError:
            raise AttributeError(key) from None


def load(path: Path, name: str) -> Any:
    try:
        return sources.load_object(path, name)
    except sources.BadSuite as error:
        raise BadCheck(str(error)) from None


def from_file(path: Path, name: str | None) -> Function:
    function = load(path, name or "")
    if not callable(function):
        raise BadCheck(f"{name} in {path.name} is not a function")
    return from_callable(function)


def from_callable(function: Callable[..., Any]) -> Function:
    """The function takes the output, and the context if it has a second parameter."""
    try:
        signature_of(function).bind(None, None)
        arity = 2
    except TypeError, ValueError:
        arity = 1

    async def call(output: Any, context: dict[str, Any]) -> Any:
        # Copies, so that a check that changes its arguments cannot change another's verdict.
        arguments = (deepcopy(output), Context(deepcopy(context)))[:arity]
        try:
            async with asyncio.timeout(SECONDS) as limit:
                return await call_anywhere(function, *arguments)
        except AssertionError, CheckError:
            raise
        except (Exception, SystemExit) as error:
            if limit.expired():
                raise CheckError(f"The Python code ran for over {SECONDS:g} s") from None
            raise CheckError(f"{type(error).__name__}: {error}") from error

    return call


@lru_cache(maxsize=1024)
def from_code(code: str) -> Function:
    """An expression, or the body of a function, whose last expression is its result."""
    names: dict[str, Any] = {"json": json, "math": math, "re": re}
    try:
        body = ast.parse(code.strip(), "<check>").body
        if body and isinstance(last := body[-1], ast.Expr):
            body[-1] = ast.copy_location(ast.Return(last.value), last)
        module: Any = ast.parse("def check(output, context): pass")
        module.body[0].body += body
        exec(compile(module, "<check>", "exec"), names)
    except SyntaxError as error:
        raise BadCheck(f"Bad Python on line {error.lineno} of the code: {error.msg}") from None
    return from_callable(names["check"])
