"""promptfoo's `trajectory:` checks, on the tool calls of a `Run` and with its matcher."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import Any

from agent_testkit.evals.checks import shapes
from agent_testkit.evals.checks.json_text import same
from agent_testkit.evals.checks.terms import (
    BadCheck,
    Check,
    CheckError,
    Finding,
    Graders,
    Subject,
    Test,
)
from agent_testkit.tracing import Run, ToolCall
from agent_testkit.tracing.spelling import misspelling
from agent_testkit.tracing.trajectory import Expected, in_sequence, mismatch, show_steps

_NAMING = ("name", "pattern")
_LACKING_STEPS = ("command", "message", "reasoning", "search", "span")


@dataclass(frozen=True, eq=False)
class _Name:
    """Equal to the names that a pattern with `*` and `?` matches."""

    pattern: str

    def __eq__(self, name: object) -> bool:
        return fnmatchcase(str(name), self.pattern)

    def __str__(self) -> str:
        return self.pattern


@dataclass(frozen=True, eq=False, repr=False)
class _Argument:
    """Equal to the same JSON value, or with `partial` to one whose objects have more keys."""

    value: Any
    partial: bool

    def __eq__(self, actual: object) -> bool:
        return same(actual, self.value, self.partial)

    def __repr__(self) -> str:
        return repr(self.value)


def runs_of(subject: Subject) -> list[Run]:
    if not subject.runs:
        raise CheckError("There is no trajectory: a 'trajectory:' check needs an agent's run")
    return subject.runs


def _calls(subject: Subject) -> list[ToolCall]:
    return in_sequence(run.tool_calls for run in runs_of(subject))


def _name(value: Any, *path: str | int) -> _Name:
    if not isinstance(value, Mapping):
        return _Name(shapes.text(value, *path))
    given = [key for key in _NAMING if key in value]
    if len(given) != 1:
        raise BadCheck("Give the tool as either 'name' or 'pattern'", *path)
    return _Name(shapes.text(value[given[0]], *path, given[0]))


def _names(value: Any, *path: str | int) -> list[_Name]:
    if not isinstance(value, list | tuple) or not value:
        return [_Name(name) for name in shapes.listed(value, *path)]
    for index, item in enumerate(value):
        if isinstance(item, Mapping):
            shapes.mapping(item, _NAMING, *path, index)
    return [_name(item, *path, index) for index, item in enumerate(value)]


def _finding(problem: str | None, calls: list[ToolCall]) -> Finding:
    matched = "\n".join(["The tool calls match.", *show_steps(calls)])
    return Finding(problem is None, problem or matched)


def tool_used(value: Any, check: Check) -> Test:
    allowed = shapes.Bounds(1)
    if isinstance(value, Mapping):
        shapes.mapping(value, (*_NAMING, "min", "max"))
        names = [_name(value)]
        allowed = shapes.bounds(value, allowed)
        if "min" not in value and allowed.high:
            allowed = replace(allowed, low=1)
    else:
        names = _names(value)
    # Negated, a list is of forbidden tools, and the use of any one of them must fail the check.
    enough = any if check.type.startswith("not-") else all

    def test(subject: Subject, graders: Graders) -> Finding:
        calls = _calls(subject)
        counts = [sum(map(Expected(name, {}).fits, calls)) for name in names]
        unused = [str(name) for name, count in zip(names, counts, strict=True) if not count]
        plain = [name for name in unused if not {"*", "?"} & set(name)]
        if plain and (slip := misspelling(plain, (c for r in subject.runs for c in r.model_calls))):
            raise CheckError(slip)
        tally = ", ".join(f"{count} of {name}" for name, count in zip(names, counts, strict=True))
        limits = "" if allowed == shapes.Bounds(1) else f"; the range is {allowed}"
        lines = [f"Calls: {tally}{limits}", *show_steps(calls)]
        return Finding(enough(count in allowed for count in counts), "\n".join(lines))

    return test


def tool_sequence(value: Any, check: Check) -> Test:
    exact = False
    if isinstance(value, Mapping):
        shapes.mapping(value, ("steps", "mode"))
        exact = shapes.choice(value, "mode", "in_order", "exact") == "exact"
        no_calls = exact and value.get("steps") == []
        names = [] if no_calls else _names(value.get("steps"), "steps")
    else:
        names = _names(value)
    expected = [Expected(name, {}) for name in names]

    def test(subject: Subject, graders: Graders) -> Finding:
        calls = _calls(subject)
        return _finding(mismatch(expected, calls, allow_extra=not exact), calls)

    return test


def tool_args_match(value: Any, check: Check) -> Test:
    shapes.mapping(value, (*_NAMING, "args", "arguments", "mode", "defaults", "ignore"))
    name = _name(value)
    exact = shapes.choice(value, "mode", "partial", "exact") == "exact"
    if "args" in value and "arguments" in value:
        raise BadCheck("Give either 'args' or 'arguments'", "arguments")
    args_key = "arguments" if "arguments" in value else "args"
    args, defaults = value.get(args_key), value.get("defaults", {})
    for key, given in ((args_key, args), ("defaults", defaults)):
        if not isinstance(given, Mapping):
            raise shapes.expected("a mapping of arguments", given, key)
    ignored = _names(value["ignore"], "ignore") if value.get("ignore") else []
    wanted = {key: _Argument(item, not exact) for key, item in args.items() if key not in ignored}
    expected = [Expected(name, wanted, exact)]

    def compared(call: ToolCall) -> ToolCall:
        dropped = {key for key in defaults if key in call.args and key not in wanted}
        dropped = {key for key in dropped if same(call.args[key], defaults[key])}
        kept = [key for key in call.args if key not in dropped and key not in ignored]
        return replace(call, args={key: call.args[key] for key in kept})

    def test(subject: Subject, graders: Graders) -> Finding:
        calls = [compared(call) for call in _calls(subject)]
        return _finding(mismatch(expected, calls, ordered=False, allow_extra=True), calls)

    return test


def step_count(value: Any, check: Check) -> Test:
    value = shapes.mapping(shapes.counted(value), (*_NAMING, "type", "min", "max"))
    if value.get("type") in _LACKING_STEPS:
        raise BadCheck(
            f"Steps of type {value['type']!r} are a promptfoo feature that agent-testkit lacks. "
            "Count those of type 'tool', 'model' or 'node'.",
            "type",
            lacking=True,
        )
    kinds = [shapes.choice(value, "type", "tool", "model", "node")] if "type" in value else []
    kinds = kinds or ["tool", "model"]
    name = _name(value) if value.keys() & _NAMING else _Name("*")
    allowed = shapes.bounds(value)

    def test(subject: Subject, graders: Graders) -> Finding:
        count = 0
        for run in runs_of(subject):
            steps = {
                "tool": [call.name for call in run.tool_calls],
                "model": [call.model or "" for call in run.model_calls],
                "node": run.nodes,
            }
            count += sum(name == step for kind in kinds for step in steps[kind])
        reason = f"The count of {' and '.join(kinds)} steps is {count}; the range is {allowed}"
        return Finding(count in allowed, reason)

    return test
