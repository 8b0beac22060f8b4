"""Eval results in the terminal: a table of cases by prompt and provider, then the failures."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from agent_testkit.report.eval_text import explain, harmless
from agent_testkit.results.evals import CaseInfo, EvalResults, Outcome, Sample

MAX_ROWS = 25
MAX_EXPLAINED = 5
_MARKS: dict[Outcome, tuple[str, str]] = {  # From worst to best.
    "error": ("ERROR", "bold magenta"),
    "failed": ("FAIL", "bold red"),
    "unchecked": ("UNCHECKED", "yellow"),
    "passed": ("PASS", "green"),
}
_RANK = {outcome: rank for rank, outcome in enumerate(_MARKS)}
_NARROWEST_COLUMN = 22


def print_table(results: EvalResults, console: Console, max_rows: int = MAX_ROWS) -> None:
    """With more cases than `max_rows`, those that did worst are shown."""
    worst: dict[str, int] = {}
    for sample in results.samples:
        worst[sample.case] = min(_RANK[sample.outcome], worst.get(sample.case, len(_RANK)))
    chosen = set(sorted(worst, key=worst.__getitem__)[:max_rows])
    cases = [case for case in results.cases if case.id in chosen]
    columns = list(results.columns.items())
    fit = max(1, console.width // _NARROWEST_COLUMN - 1)
    if results.description:
        console.print(Text(_line(results.description, 200), "bold"))
    for start in range(0, len(columns), fit):
        console.print(_table(cases, columns[start : start + fit]))
    if len(worst) > len(cases):
        console.print(Text(f"{len(cases):,} of {len(worst):,} cases are shown (--rows).", "dim"))
    _print_failures(results, console)


def _line(text: str, limit: int) -> str:
    return harmless(" ".join(text[: limit * 4].split()), limit)


def _table(cases: list[CaseInfo], columns: list[tuple[tuple[str, str], list[Sample]]]) -> Table:
    table = Table(show_footer=True, footer_style="none")
    table.add_column("case", "passed", overflow="fold")
    rows = {case.id: [Text(_line(case.label, 60))] for case in cases}
    for (prompt, provider), samples in columns:
        passed = sum(sample.outcome == "passed" for sample in samples)
        header = Text(f"{_line(prompt, 60)}\n{_line(provider, 60)}")
        table.add_column(header, f"{passed:,} of {len(samples):,}", overflow="fold")
        cells = defaultdict(list)
        for sample in samples:
            if sample.case in rows:
                cells[sample.case].append(sample)
        for case, row in rows.items():
            row.append(_cell(cells[case]))
    for row in rows.values():
        table.add_row(*row)
    return table


def _cell(repeats: Sequence[Sample]) -> Text:
    if not repeats:
        return Text("not run", "dim")
    sample = min(repeats, key=lambda each: _RANK[each.outcome])
    mark, style = _MARKS[sample.outcome]
    if len(repeats) > 1:
        mark += f" ({sum(each.outcome == 'passed' for each in repeats)}/{len(repeats)} passed)"
    said = sample.reason if sample.output is None else sample.text
    return Text.assemble((mark, style), " ", _line(said, 70))


def _print_failures(results: EvalResults, console: Console) -> None:
    bad = [sample for sample in results.samples if sample.outcome in ("failed", "error")]
    bad.sort(key=lambda sample: (not sample.mismatch, _RANK[sample.outcome]))
    alike = Counter(sample.reason for sample in bad)
    cases = {case.id: case for case in results.cases} if bad else {}
    left, explained = len(bad), 0
    for sample in bad:
        if explained < MAX_EXPLAINED and (count := alike.pop(sample.reason, 0)):
            case = cases[sample.case]
            console.print(Text(f"\n{_line(case.label, 80)} ({_line(case.source, 80)})", "bold"))
            more = f"\n  and {count - 1:,} more for the same reason" if count > 1 else ""
            console.print(Text(explain(sample, 400) + more), soft_wrap=True)
            left, explained = left - count, explained + 1
    if left:
        console.print(Text(f"\n{left:,} more did not pass. --output writes them all.", "dim"))


def print_verdict(results: EvalResults, console: Console) -> None:
    live = sum(sample.live_calls for sample in results.samples)
    replayed = sum(sample.replayed_calls for sample in results.samples)
    calls = f"{live:,} live and {replayed:,} replayed model calls, " if live or replayed else ""
    mark, style = _MARKS["passed" if results.ok else "failed"]
    summary = f" {results.verdict} ({calls}{results.seconds:.1f} s)"
    console.print(Text.assemble("\n", (mark, style), summary), soft_wrap=True)
    if results.expected_failure:
        reason = _line(results.expected_failure, 300)
        console.print(Text(f"The suite is marked as an expected failure: {reason}"), soft_wrap=True)
