"""From eval results to their analysis."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations

from agent_testkit.evals.analysis.baseline import change_from
from agent_testkit.evals.analysis.columns import (
    Column,
    PerCase,
    case_means,
    columns_of,
    flips,
    paired,
)
from agent_testkit.evals.analysis.consistency import consistency_in
from agent_testkit.evals.analysis.intervals import level, pass_all, pass_at, share, share_change
from agent_testkit.evals.analysis.paired import compare
from agent_testkit.evals.analysis.ratings import agreement_with
from agent_testkit.evals.analysis.robustness import robustness_in
from agent_testkit.results.analysis import (
    Analysis,
    ColumnSummary,
    Comparison,
    Estimate,
    Flaky,
    Rating,
    Reliability,
)
from agent_testkit.results.evals import EvalResults, Sample

ALL_PAIRS_UP_TO = 8


def analyse(
    results: EvalResults,
    baseline: EvalResults | None = None,
    ratings: Sequence[Rating] | None = None,
) -> Analysis:
    """Intervals for each prompt and provider, and the verdicts between them.

    analysis = analyse(run_suite("prompts.eval.yaml"))
    assert analysis.comparisons[0].pass_rate.verdict != "worse"
    """
    columns = columns_of(results)
    places = {case.id: place for place, case in enumerate(results.cases)}
    return Analysis(
        columns=[_summarise(column, places) for column in columns],
        comparisons=_comparisons(columns, places),
        consistency=[found for column in columns for found in consistency_in(column, places)],
        robustness=[
            found for column in columns for found in robustness_in(column, results.cases, places)
        ],
        baseline=None if baseline is None else change_from(columns_of(baseline), columns, places),
        agreement=None if ratings is None else agreement_with(ratings, columns, places),
    )


def _summarise(column: Column, places: Mapping[str, int]) -> ColumnSummary:
    rates = column.measures["quality"]
    tallies = {
        case: (round(rates[case] * len(samples)), len(samples))
        for case, samples in column.cells.items()
        if len(samples) > 1
    }
    return ColumnSummary(
        column=column.index,
        label=column.label,
        samples=sum(map(len, column.cells.values())),
        errors=sum(s.outcome == "error" for samples in column.cells.values() for s in samples),
        pass_rate=share(list(rates.values())),
        score=share(list(column.scores.values())),
        tokens=_level(column.measures["tokens"]),
        cost=_level(column.measures["cost"]),
        latency=_level(column.measures["latency"]),
        metrics=_metrics(column),
        reliability=_reliability(list(tallies.values())),
        flaky=[
            Flaky(places[case], *tally) for case, tally in tallies.items() if 0 < rates[case] < 1
        ],
    )


def _level(values: PerCase) -> Estimate | None:
    return level(list(values.values())) if values else None


def _metric(name: str, sample: Sample) -> float | None:
    return sample.metrics.get(name)


def _metrics(column: Column) -> dict[str, Estimate]:
    holders: dict[str, dict[str, list[Sample]]] = defaultdict(dict)
    for case, samples in column.cells.items():
        for sample in samples:
            for name in sample.metrics:
                holders[name][case] = samples
    return {
        name: share(list(case_means(cells, partial(_metric, name)).values()))
        for name, cells in holders.items()
    }


def _reliability(tallies: list[tuple[int, int]]) -> list[Reliability]:
    """Over the repeated cases, for each k that all of them have the samples for."""
    if not tallies:
        return []
    most = min(samples for _, samples in tallies)
    return [
        Reliability(
            k,
            share([pass_at(k, *tally) for tally in tallies]),
            share([pass_all(k, *tally) for tally in tallies]),
        )
        for k in sorted({k for k in (1, 2, 3, 5, 10, 20, 50, 100, most) if k <= most})
    ]


def _comparisons(columns: list[Column], places: Mapping[str, int]) -> list[Comparison]:
    """Every pair of a few columns. Of many, each against the first, to keep the test's power."""
    if len(columns) <= ALL_PAIRS_UP_TO:
        pairs = list(combinations(columns, 2))
    else:
        pairs = [(columns[0], other) for other in columns[1:]]
    pairs = [(a, b) for a, b in pairs if not a.cells.keys().isdisjoint(b.cells)]
    rates = [(a.measures["quality"], b.measures["quality"]) for a, b in pairs]
    by_rate = compare([paired(*sides) for sides in rates], share_change)
    by_score = compare([paired(a.scores, b.scores) for a, b in pairs], share_change)
    return [
        Comparison(a.index, b.index, a.label, b.label, rate, score, *flips(*sides, places))
        for (a, b), sides, rate, score in zip(pairs, rates, by_rate, by_score, strict=True)
    ]
