"""The terminal view of an analysis, as plain text."""

from collections.abc import Iterator, Sequence

from agent_testkit.results.analysis import (
    Agreement,
    Analysis,
    Baseline,
    ColumnSummary,
    Comparison,
    Difference,
    Estimate,
    Flip,
)
from agent_testkit.results.evals import EvalResults

SHOWN = 10
FEWEST_FLIPS = 6  # Five flips, all one way, happen by chance one time in sixteen.
_FORMATS = {
    "quality": "{:.1%}",
    "score": "{:.2f}",
    "tokens": "{:,.0f}",
    "cost": "${:.6f}",
    "latency": "{:.3f} s",
}
_CHANGES = {
    "quality": "{:+.1%}",
    "score": "{:+.2f}",
    "tokens": "{:+,.1f}",
    "cost": "${:+.6f}",
    "latency": "{:+.3f} s",
}


def describe(results: EvalResults, analysis: Analysis) -> str:
    """Intervals, verdicts and the cases behind them, in sections."""
    sections = []
    if any(sample.outcome != "unchecked" for sample in results.samples):
        sections.append(_summaries(results, analysis.columns))
        sections += [_comparison(results, analysis, found) for found in analysis.comparisons]
    sections += [_consistency(results, analysis), _robustness(results, analysis)]
    if analysis.baseline:
        sections.append(_baseline(results, analysis.baseline))
    if analysis.agreement:
        sections.append(_agreement(results, analysis, analysis.agreement))
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _short(text: str, width: int = 70) -> str:
    """One line, with no character that a terminal would obey."""
    line = "".join(c if c.isprintable() else " " for c in " ".join(text[: width * 4].split()))
    return line if len(line) <= width else line[: width - 3] + "..."


def _case(results: EvalResults, case: int) -> str:
    return _short(results.cases[case].label)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _estimate(estimate: Estimate, form: str) -> str:
    if estimate.low is None or estimate.high is None:
        return form.format(estimate.value)
    return f"{form} [{form}, {form}]".format(estimate.value, estimate.low, estimate.high)


def _first(lines: Sequence[str], total: int, indent: str) -> Iterator[str]:
    yield from (indent + line for line in lines[:SHOWN])
    if total > SHOWN:
        yield f"{indent}and {total - SHOWN:,} more"


def _summaries(results: EvalResults, columns: list[ColumnSummary]) -> Iterator[str]:
    yield "Means for one sample, with 95% intervals over cases"
    rate = _FORMATS["quality"]
    for column in columns:
        size = _count(column.pass_rate.n, "case")
        if column.samples != column.pass_rate.n:
            size += f", {column.samples:,} samples"
        yield f"  {_short(column.label)} ({size})"
        rows = [("pass rate", _estimate(column.pass_rate, rate))]
        for name in ("score", "tokens", "cost", "latency"):
            if (estimate := getattr(column, name)) and estimate.value:
                rows.append((name, _estimate(estimate, _FORMATS[name])))
        rows += [(_short(name, 30), _estimate(e, "{:.2f}")) for name, e in column.metrics.items()]
        for last in column.reliability[-1:]:
            over = "" if last.pass_at_k.n == column.pass_rate.n else " of the repeated cases"
            rows.append((f"pass@{last.k}", _estimate(last.pass_at_k, rate) + over))
            rows.append((f"pass^{last.k}", _estimate(last.pass_all_k, rate) + over))
        width = max(len(name) for name, _ in rows)
        yield from (f"    {name:{width}}  {text}" for name, text in rows)
        flaky = [
            f"flaky, passed {found.passed} of {found.samples}: {_case(results, found.case)}"
            for found in column.flaky[:SHOWN]
        ]
        yield from _first(flaky, len(column.flaky), "    ")


def _difference(name: str, found: Difference) -> str:
    form = _FORMATS[name]
    p = "p < 0.001" if found.adjusted_p < 0.001 else f"p = {found.adjusted_p:.3f}"
    if found.adjusted_p != found.p_value:
        p += " (adjusted)"
    effect = _estimate(found.effect, _CHANGES[name])
    return f"{form.format(found.before)} -> {form.format(found.after)}, change {effect}, {p}"


def _flips(results: EvalResults, word: str, flips: list[Flip], indent: str) -> Iterator[str]:
    lines = [
        f"{word}: {_case(results, flip.case)}"
        + (
            ""
            if {flip.before, flip.after} == {0, 1}
            else f" ({flip.before:.0%} -> {flip.after:.0%})"
        )
        for flip in flips[:SHOWN]
    ]
    return _first(lines, len(flips), indent)


def _comparison(results: EvalResults, analysis: Analysis, found: Comparison) -> Iterator[str]:
    yield f"{_short(found.b_label)} against {_short(found.a_label)}: {found.pass_rate.verdict}"
    yield f"  pass rate  {_difference('quality', found.pass_rate)}"
    if found.score != found.pass_rate:
        yield f"  score      {_difference('score', found.score)}"
    cases = _count(found.pass_rate.effect.n, "case")
    yield f"  Of {cases}, {len(found.improved):,} improved and {len(found.worsened):,} worsened."
    if found.pass_rate.effect.n < FEWEST_FLIPS:
        yield f"  A verdict needs at least {FEWEST_FLIPS} cases."
    if errors := analysis.columns[found.a].errors + analysis.columns[found.b].errors:
        yield f"  {_count(errors, 'error')} counted as not passed: the cause may not be the prompt."
    if len(analysis.comparisons) == 1 or found.pass_rate.verdict in ("better", "worse"):
        yield from _flips(results, "improved", found.improved, "    ")
        yield from _flips(results, "worsened", found.worsened, "    ")


def _where(results: EvalResults, analysis: Analysis, column: int, case: int) -> str:
    if len(analysis.columns) == 1:
        return _case(results, case)
    return f"{_case(results, case)} ({_short(analysis.columns[column].label, 40)})"


def _consistency(results: EvalResults, analysis: Analysis) -> Iterator[str]:
    if not analysis.consistency:
        return
    ordered = sorted(analysis.consistency, key=lambda found: (found.passed, found.similarity))
    yield f"Consistency: {sum(found.passed for found in ordered):,} of {len(ordered):,} passed"
    lines = [
        f"{found.similarity:.3f} {'>=' if found.passed else '<'} {found.threshold:g} over "
        f"{found.samples} answers: {_where(results, analysis, found.column, found.case)}"
        for found in ordered[:SHOWN]
    ]
    yield from _first(lines, len(ordered), "  ")


def _robustness(results: EvalResults, analysis: Analysis) -> Iterator[str]:
    every = [(case, variation) for case in analysis.robustness for variation in case.variations]
    if not every:
        return
    changed = [(case, variation) for case, variation in every if variation.changed]
    yield f"Robustness: {len(changed):,} of {_count(len(every), 'variation')} changed the result"
    lines = [
        f"{_short(variation.label)}, passing {case.pass_rate:.0%} -> {variation.pass_rate:.0%}: "
        + _where(results, analysis, case.column, case.case)
        for case, variation in changed[:SHOWN]
    ]
    yield from _first(lines, len(changed), "  ")


def _baseline(results: EvalResults, baseline: Baseline) -> Iterator[str]:
    yield "Change from the baseline" + ("" if baseline.columns else ": nothing in common")
    for column in baseline.columns:
        was = "" if column.label == column.baseline_label else f", was {column.baseline_label}"
        tally = f"{len(column.regressions):,} regressed, {len(column.fixes):,} fixed"
        yield f"  {_short(column.label + was, 140)}: {tally}"
        for measure, change in column.changes.items():
            if measure == "quality" or change.before or change.after:
                yield f"    {measure:7}  {_difference(measure, change)}: {change.verdict}"
        yield from _flips(results, "regressed", column.regressions, "    ")
        yield from _flips(results, "fixed", column.fixes, "    ")
    yield from (f"  Not in the baseline: {_short(label)}" for label in baseline.new_columns)
    yield from (f"  Only in the baseline: {_short(label)}" for label in baseline.removed_columns)
    if baseline.new_cases or baseline.removed_cases:
        new, removed = _count(baseline.new_cases, "new case"), f"{baseline.removed_cases:,} removed"
        yield f"  Left out: {new} and {removed}"


def _agreement(results: EvalResults, analysis: Analysis, found: Agreement) -> Iterator[str]:
    if found.agreement is None:
        yield "Judge agreement: no rating is of an output that a judge gave a verdict on"
    else:
        kappa = "undefined" if found.kappa is None else f"{found.kappa:.2f}"
        rate = _estimate(found.agreement, _FORMATS["quality"])
        yield f"Judge agreement: {rate} over {_count(found.agreement.n, 'case')}, kappa {kappa}"
        yield f"  {'':12}  rated pass  rated fail"
        yield f"  judge passed  {found.both_pass:10}  {found.judge_only_pass:10}"
        yield f"  judge failed  {found.reader_only_pass:10}  {found.both_fail:10}"
    lines = [
        f"only the judge {'passed' if item.judge_passed else 'failed'} "
        f"{_where(results, analysis, item.column, item.case)}: {_short(item.judge_reason, 120)}"
        + (f" (reader: {_short(item.note)})" if item.note else "")
        for item in found.disagreements[:SHOWN]
    ]
    yield from _first(lines, len(found.disagreements), "  ")
    if found.unjudged:
        yield f"  Left out: {_count(found.unjudged, 'rating')} with no verdict from a judge"
    if found.stale:
        yield f"  Left out: {_count(found.stale, 'rating')} of outputs that have changed or gone"
