"""Compare a trajectory with an expected one, and explain the first difference."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from numbers import Number
from reprlib import Repr
from typing import Any

from langchain_core.tools import BaseTool
from rapidfuzz.distance import Prefix

from agent_testkit.scripted import Call
from agent_testkit.tracing.matching import Pairing, pair
from agent_testkit.tracing.order import stages
from agent_testkit.tracing.steps import NodeVisit, ToolCall

Step = ToolCall | NodeVisit
_CONTEXT = 8
_SHORT = Repr()
_SHORT.maxstring = _SHORT.maxother = 70


@dataclass(frozen=True)
class Expected:
    """One expected step. The name and each argument are compared with `==`, so matchers work.

    With `exact`, the step may have no other argument.
    """

    name: Any
    args: dict[str, Any]
    exact: bool = False

    @classmethod
    def of(cls, expectation: object) -> Expected:
        if isinstance(expectation, Expected):
            return expectation
        if isinstance(expectation, Call):
            return cls(expectation.name, expectation.args)
        if isinstance(expectation, BaseTool):
            return cls(expectation.name, {})
        # Anything else would equal no name, and so let `assert_no_tools` pass.
        compares = type(expectation).__eq__ is not object.__eq__ and not callable(expectation)
        if isinstance(expectation, str) or (
            compares and not isinstance(expectation, Iterable | Number | None)
        ):
            return cls(expectation, {})
        raise TypeError(f"Pass each name or call(...) as its own argument, not {expectation!r}.")

    def fits(self, step: Step) -> bool:
        return bool(self.name == step.name) and not self.wrong_arguments(step)

    def wrong_arguments(self, step: Step) -> list[str]:
        args = getattr(step, "args", {})
        # Matchers define only ==.
        wrong = [key for key, want in self.args.items() if not (key in args and want == args[key])]
        return wrong + [key for key in args if key not in self.args] if self.exact else wrong


def mismatch(
    expected: Sequence[object],
    actual: Sequence[Step],
    *,
    ordered: bool = True,
    allow_extra: bool = False,
) -> str | None:
    """None if the steps meet the expectations, and otherwise a message that shows why not.

    mismatch(["list_files", call("read_file", path="a.txt")], run.tool_calls)
    """
    wanted = [Expected.of(each) for each in expected]

    def fits(expectation: int, step: int) -> bool:
        return wanted[expectation].fits(actual[step])

    pairing = pair(len(wanted), [step.position for step in actual], fits, ordered=ordered)
    if len(pairing.pairs) == len(wanted) and (allow_extra or len(actual) == len(wanted)):
        return None
    headline, missing, odd = _first_difference(wanted, actual, pairing, fits, ordered, allow_extra)
    order = "in order" if ordered else "in any order"
    rule = f"{order}, {'others allowed' if allow_extra else 'no others'}"
    return "\n".join(
        [
            headline,
            f"Expected ({rule}):",
            *_listing([(n, _signature(each)) for n, each in enumerate(wanted, 1)], missing),
            *show_steps(actual, odd),
        ]
    )


def in_sequence(turns: Iterable[Iterable[ToolCall]]) -> list[ToolCall]:
    """The calls of several runs or turns as one trajectory, each turn before the next."""
    return [
        replace(call, position=((number, ""), *call.position))
        for number, calls in enumerate(turns)
        for call in calls
    ]


def show_steps(steps: Sequence[Step], marked: int | None = None) -> list[str]:
    """Lines that list the steps. Those that ran side by side share a number."""
    groups = stages([step.position for step in steps])
    rows = [(n, describe_step(steps[i])) for n, group in enumerate(groups, 1) for i in group]
    note = " (the same number means in parallel)" if len(groups) < len(steps) else ""
    return [f"Actual{note}:", *_listing(rows, marked)]


def describe_step(step: Step) -> str:
    if isinstance(step, NodeVisit) or step.status == "ok":
        return _signature(step)
    return f"{_signature(step)}  [{_SHORT.repr(step.error) if step.error else step.status}]"


def _first_difference(
    wanted: list[Expected],
    actual: Sequence[Step],
    pairing: Pairing,
    fits: Callable[[int, int], bool],
    ordered: bool,
    allow_extra: bool,
) -> tuple[str, int | None, int | None]:
    """A sentence, and the indexes of the expectation and the step to mark."""
    used = set(pairing.pairs.values())
    spare = [index for index in range(len(actual)) if index not in used]
    missing = next((index for index in range(len(wanted)) if index not in pairing.pairs), None)
    if missing is None:
        return f"{_signature(actual[spare[0]])} was not expected.", None, spare[0]
    want = wanted[missing]
    lead = f"Step {missing + 1}: expected {_signature(want)}"
    if pairing.gave_up:
        advice = "Name more arguments, or pass ordered=False."
        return f"{lead}; the parallel branches have too many orders to try. {advice}", missing, None
    if ordered and (early := next((i for i in spare if fits(missing, i)), None)) is not None:
        return f"{lead}, but it came earlier.", missing, early
    if (near := next((i for i in spare if want.name == actual[i].name), None)) is not None:
        return f"{lead}, but {_argument_difference(want, actual[near])}.", missing, near
    if spare and not allow_extra:
        return f"{lead}, but got {_signature(actual[spare[0]])}.", missing, spare[0]
    times = sum(fits(missing, index) for index in used)
    outcome = f"it happened only {times} time{'s' * (times > 1)}" if times else "it did not happen"
    return f"{lead}, but {outcome}.", missing, None


def _argument_difference(want: Expected, step: Step) -> str:
    args = getattr(step, "args", {})
    key = want.wrong_arguments(step)[0]
    if key not in args:
        return f"{key} was not given"
    if key not in want.args:
        return f"{key} was given too"
    got, expected = repr(args[key]), repr(want.args[key])
    start = max(0, Prefix.similarity(got, expected) - 30)  # Never cut before the difference.
    return f"{key} was {_window(got, start)}, not {_window(expected, start)}"


def _window(text: str, start: int, width: int = 90) -> str:
    return "..." * (start > 0) + text[start : start + width] + "..." * (len(text) > start + width)


def _signature(step: Expected | Step) -> str:
    args = getattr(step, "args", {})
    shown = ", ".join(f"{key}={_SHORT.repr(value)}" for key, value in args.items())
    return f"{step.name}({shown})" if shown else str(step.name)


def _listing(rows: list[tuple[int, str]], marked: int | None) -> list[str]:
    """The rows, or in a long list those around the mark."""
    centre = len(rows) - 1 if marked is None else marked
    start, end = (
        (0, len(rows)) if len(rows) <= 50 else (max(0, centre - _CONTEXT), centre + _CONTEXT)
    )
    lines = [f"    ({start} earlier)"] if start else []
    for index, (number, text) in enumerate(rows[start:end], start):
        lines.append(f"  {'>' if index == marked else ' '} {number}. {text}")
    if end < len(rows):
        lines.append(f"    ({len(rows) - end} more)")
    return lines or ["    (nothing)"]
