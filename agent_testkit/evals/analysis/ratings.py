"""A reader's ratings, as saved from the HTML report, and how well the judge agrees with them."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from agent_testkit.evals.analysis.columns import Column
from agent_testkit.evals.analysis.intervals import share
from agent_testkit.results.analysis import (
    RATINGS_FORMAT,
    RATINGS_VERSION,
    Agreement,
    Disagreement,
    Estimate,
    Rating,
)
from agent_testkit.results.evals import CheckResult, read_json


def load_ratings(path: str | os.PathLike[str]) -> list[Rating]:
    """Read the file that the report's page saves."""
    from pydantic import TypeAdapter, ValidationError

    data = read_json(path)
    if not isinstance(data, dict) or data.get("format") != RATINGS_FORMAT:
        raise ValueError(f"{path} is not a ratings file. Save one from the HTML report.")
    if data.get("version") != RATINGS_VERSION:
        raise ValueError(
            f"{path} has format version {data.get('version')!r}, and this agent-testkit reads "
            f"version {RATINGS_VERSION}. Upgrade agent-testkit."
        )
    try:
        return TypeAdapter(list[Rating]).validate_python(data.get("ratings"))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, ("ratings", *first["loc"])))
        raise ValueError(f"{path}: {place}: {first['msg']}") from None


def _judged(checks: Sequence[CheckResult]) -> Iterator[CheckResult]:
    """The checks that a judge replied to, also inside sets."""
    for check in checks:
        if check.raw is not None and check.type != "assert-set":
            yield check
        else:
            yield from _judged(check.parts)


def kappa(table: Mapping[tuple[bool, bool], int]) -> float | None:
    """Cohen's kappa, from the count of each pair of ratings."""
    total = sum(table.values())
    first, second = (sum(n for pair, n in table.items() if pair[side]) for side in (0, 1))
    by_chance = first * second + (total - first) * (total - second)
    if by_chance == total * total:
        return None
    agreed = sum(n for (a, b), n in table.items() if a == b)
    return (agreed * total - by_chance) / (total * total - by_chance)


def agreement_with(
    ratings: Sequence[Rating], columns: Sequence[Column], places: Mapping[str, int]
) -> Agreement:
    by_name = {
        (sample.case, sample.prompt, sample.provider, sample.repeat): (column, sample)
        for column in columns
        for cell in (*column.cells.values(), *column.variations.values())
        for sample in cell
    }
    table: Counter[tuple[bool, bool]] = Counter()
    by_case: dict[str, list[bool]] = defaultdict(list)
    disagreements, stale, unjudged = [], 0, 0
    for key, rating in {(r.case, r.prompt, r.provider, r.repeat): r for r in ratings}.items():
        column, sample = by_name.get(key, (None, None))
        if column is None or sample is None or sample.text != rating.output:
            stale += 1
            continue
        verdicts = list(_judged(sample.checks))
        if not verdicts or any(check.outcome not in ("passed", "failed") for check in verdicts):
            unjudged += 1
            continue
        failed = [check for check in verdicts if check.outcome == "failed"]
        judge, reader = not failed, rating.rating == "pass"
        table[judge, reader] += 1
        by_case[rating.case].append(judge == reader)
        if judge != reader:
            reason = (failed or verdicts)[0].reason
            where = (column.index, places[rating.case], rating.repeat)
            disagreements.append(Disagreement(*where, judge, reason, rating.note))
    return Agreement(
        both_pass=table[True, True],
        both_fail=table[False, False],
        judge_only_pass=table[True, False],
        reader_only_pass=table[False, True],
        agreement=_agreement(list(by_case.values())),
        kappa=kappa(table),
        disagreements=disagreements,
        unjudged=unjudged,
        stale=stale,
    )


def _agreement(cases: list[list[bool]]) -> Estimate | None:
    return share([sum(case) / len(case) for case in cases]) if cases else None
