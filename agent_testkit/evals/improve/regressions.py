"""Turn a failed case or a recorded run into a test for a data set."""

import os
import re
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from agent_testkit.evals.improve.datasets import Test
from agent_testkit.evals.sources import FILE
from agent_testkit.evals.suite import load_suite
from agent_testkit.evals.templates import map_text
from agent_testkit.results.evals import CaseInfo, EvalResults


def failed_cases(results: EvalResults, base: Path, match: str | None = None) -> list[Test]:
    """The cases that failed a check, or those whose id or label holds `match`, as tests in `base`.

    An error is no regression case: it says that the call or the check broke, not the answer.
    """
    if match is None:
        failed = {sample.case for sample in results.samples if sample.outcome == "failed"}
        cases = [case for case in results.cases if case.id in failed]
    else:
        cases = [case for case in results.cases if case.id == match] or [
            case for case in results.cases if match.casefold() in case.label.casefold()
        ]
        if not cases:
            raise ValueError(f"No case has the id {match!r}, or that in its description or values")
    tests = {case.id: _test(case) for case in cases}
    for sample in results.samples:
        for check in sample.checks if sample.case in tests else ():
            if check.type == "consistency":
                gate = {"samples": sample.repeat + 1, "threshold": float(check.label)}
                tests[sample.case]["consistency"] = gate
    _rebase(tests, results.suite, base)
    return list(tests.values())


def _rebase(tests: dict[str, Test], suite: str, base: Path) -> None:
    """A check's `file://` starts at the file that declared it, which only the suite knows."""

    @cache
    def folders() -> dict[str, Path]:
        return {case.id: case.place.base for case in load_suite(suite, providers=["echo"]).cases}

    def moved(case: str, text: str) -> str:
        if not text.startswith(FILE):
            return text
        if case not in folders():
            raise ValueError(f"Cannot find {text}: its case has left {suite}. Run the suite again.")
        path = folders()[case] / text.removeprefix(FILE)
        return FILE + Path(os.path.relpath(path, base)).as_posix()

    for case, test in tests.items():
        for key in test.keys() & {"assert", "options"}:
            test[key] = map_text(test[key], partial(moved, case))


def _test(case: CaseInfo) -> Test:
    variables = {name: value for name, value in case.vars.items() if name not in case.default_vars}
    test: Test = {"description": case.description, "vars": variables, "turns": case.turns}
    test |= {"assert": case.asserts, **case.settings}
    if any(isinstance(value, list) for value in variables.values()):
        test["options"] = {**test.get("options", {}), "disableVarExpansion": True}
    if "written_by" in case.metadata:
        test["metadata"] = {"written_by": case.metadata["written_by"]}
    return {key: value for key, value in test.items() if value or key in ("vars", "threshold")}


def _filled(text: str, values: Mapping[str, str]) -> str:
    """A cassette has a placeholder for each value that belonged to that one run."""

    def fill(found: re.Match[str]) -> str:
        if found[1] and found[1] not in values:
            raise ValueError(
                f"The message holds {found[0]}, which stands for a value of the recorded run. "
                f"Say what the case should have in its place: --fill {found[1]}=VALUE"
            )
        return values[found[1]] if found[1] else "@{"

    return re.sub(r"@\{([^{}]*)\}", fill, text)


def recorded_run(
    cassette: Path,
    variable: str,
    match: str | None = None,
    *,
    conversation: bool = False,
    values: Mapping[str, str] | None = None,
) -> Test:
    """What the user said in a cassette, with a check that the same tools are called again."""
    from agent_testkit.cassette import read_calls

    runs: dict[str, list[str]] = {}
    for call in read_calls(cassette):
        if call.user_text and (match is None or match.casefold() in call.user_text.casefold()):
            runs.setdefault(call.user_text, []).extend(name for name, _ in call.tool_calls)
    if not runs:
        holding = "" if match is None else f" that holds {match!r}"
        raise ValueError(f"{cassette} has no model call with a user message{holding}")
    if len(runs) > 1 and not conversation:
        listed = "".join(f"\n  {text!r:.100}" for text in list(runs)[:10])
        raise ValueError(
            f"{cassette} has {len(runs)} user messages. Pick one with --case TEXT, or pass "
            f"--conversation if they are the turns of one:{listed}"
        )
    # A turn is a template, so what was said goes in as a variable, where it stays data.
    names = [variable, *(f"{variable}_{turn}" for turn in range(2, len(runs) + 1))]
    said = [_filled(text, values or {}) for text in runs]
    test: Test = {"vars": dict(zip(names, said, strict=True))}
    if names[1:]:
        test["turns"] = [f"{{{{{name}}}}}" for name in names[1:]]
    if tools := [tool for called in runs.values() for tool in called]:
        test["assert"] = [{"type": "trajectory:tool-sequence", "value": tools}]
    return test
