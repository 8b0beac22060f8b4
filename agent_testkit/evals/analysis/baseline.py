"""The change from an earlier run, and the gate that fails a build on it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import get_args

from agent_testkit.evals.analysis.columns import Column, PerCase, case_means, flips, paired, passed
from agent_testkit.evals.analysis.intervals import mean, share_change
from agent_testkit.evals.analysis.paired import compare
from agent_testkit.results.analysis import Analysis, Baseline, BaselineColumn, Difference, Measure

MEASURES: tuple[Measure, ...] = get_args(Measure)
REASONS = ("case", *MEASURES, "any")


def change_from(old: list[Column], new: list[Column], places: Mapping[str, int]) -> Baseline:
    pairs = [(a, b) for a, b in _match(old, new) if not a.cells.keys().isdisjoint(b.cells)]
    changes: list[dict[Measure, Difference]] = [{} for _ in pairs]
    for measure in MEASURES:
        values = (paired(a.measures[measure], b.measures[measure]) for a, b in pairs)
        family = {place: found for place, found in enumerate(values) if found}
        quality = measure == "quality"
        differences = compare(
            list(family.values()), share_change if quality else mean, more_is_better=quality
        )
        for place, difference in zip(family, differences, strict=True):
            changes[place][measure] = difference
    columns = []
    for (a, b), changed in zip(pairs, changes, strict=True):
        fixes, regressions = flips(_rates(a), _rates(b), places)
        columns.append(BaselineColumn(b.index, b.label, a.label, changed, regressions, fixes))
    old_cases, new_cases = ({case for c in side for case in c.cells} for side in (old, new))
    old_used, new_used = ({pair[side].index for pair in pairs} for side in (0, 1))
    return Baseline(
        columns,
        new_columns=[column.label for column in new if column.index not in new_used],
        removed_columns=[column.label for column in old if column.index not in old_used],
        new_cases=len(new_cases - old_cases),
        removed_cases=len(old_cases - new_cases),
    )


def _rates(column: Column) -> PerCase:
    """With the variations: they add no evidence, but one that stops passing is a regression."""
    return column.measures["quality"] | case_means(column.variations, passed)


def _match(old: list[Column], new: list[Column]) -> list[tuple[Column, Column]]:
    """Pair columns by name. An edited prompt or another model has a new name, so pair what is
    left by the half that stayed, in order, wherever both runs have equally many."""
    keys: list[Callable[[Column], object]] = [
        lambda column: (column.prompt, column.provider),
        lambda column: column.provider,
        lambda column: column.prompt,
        lambda column: None,
    ]
    pairs: list[tuple[Column, Column]] = []
    for key in keys:
        groups: dict[object, tuple[list[Column], list[Column]]] = defaultdict(lambda: ([], []))
        for side, columns in enumerate((old, new)):
            taken = {pair[side].index for pair in pairs}
            for column in columns:
                if column.index not in taken:
                    groups[key(column)][side].append(column)
        for before, after in groups.values():
            if len(before) == len(after):
                pairs += zip(before, after, strict=True)
    return sorted(pairs, key=lambda pair: pair[1].index)


@dataclass(frozen=True)
class Gate:
    """Which changes from the baseline fail the build.

    assert not Gate.parse(["case", "tokens"]).failures(analyse(results, baseline))
    """

    reasons: frozenset[str]
    tolerance: float = 0.1

    @classmethod
    def parse(
        cls, fail_on: Iterable[str] | None, tolerance: float = 0.1, *, has_baseline: bool = True
    ) -> Gate:
        reasons = frozenset(word.strip() for item in fail_on or () for word in item.split(","))
        if unknown := reasons.difference(REASONS):
            raise ValueError(f"--fail-on takes {', '.join(REASONS)}, not {min(unknown)!r}")
        if reasons and not has_baseline:
            raise ValueError("--fail-on needs --baseline, the results to compare with")
        if not 0 <= tolerance <= 1:
            raise ValueError(f"--tolerance is a share from 0 to 1 (0.1 is 10%), not {tolerance:g}")
        return cls(reasons, tolerance)

    def failures(self, analysis: Analysis) -> list[str]:
        """Why the build fails, if it does. What cannot be compared does not pass."""
        if not self.reasons:
            return []
        baseline = analysis.baseline
        if baseline is None or not baseline.columns:
            return ["Nothing was compared: the baseline has no column and case in common"]
        problems = [
            f"{column.label}: {problem}"
            for column in baseline.columns
            for problem in self._problems(column)
        ]
        if baseline.new_columns and baseline.removed_columns:
            problems.append(
                f"Cannot tell which of {baseline.new_columns} replaced {baseline.removed_columns}: "
                "keep their labels, or save a new baseline"
            )
        return problems

    def _problems(self, column: BaselineColumn) -> Iterator[str]:
        if column.regressions and self.reasons & {"case", "any"}:
            yield f"{len(column.regressions)} of the cases regressed"
        for measure in MEASURES:
            change = column.changes.get(measure)
            if change is None:
                if measure in self.reasons:
                    yield f"{measure} cannot be compared, because a run did not report it"
            elif self.reasons & {measure, "any"} and self._regressed(measure, change):
                moved = "fell" if measure == "quality" else "rose"
                yield f"{measure} {moved} from {change.before:.4g} to {change.after:.4g}"

    def _regressed(self, measure: Measure, change: Difference) -> bool:
        if measure == "quality":
            return change.verdict == "worse"
        # Tokens and cost are counted, so a rise is real in a suite too small for a verdict.
        risen = change.after > change.before * (1 + self.tolerance) * (1 + 1e-9)
        return risen and (measure != "latency" or change.verdict == "worse")
