"""Samples gathered by column and case, so that a case counts once however often it ran."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from agent_testkit.results.analysis import Flip, Measure
from agent_testkit.results.evals import EvalResults, Sample

PerCase = dict[str, float]


def passed(sample: Sample) -> float:
    return 1.0 if sample.outcome == "passed" else 0.0


def _tokens(sample: Sample) -> float | None:
    if sample.input_tokens is None and sample.output_tokens is None:
        return None
    return (sample.input_tokens or 0) + (sample.output_tokens or 0)


def _latency(sample: Sample) -> float | None:
    """In whole milliseconds: anything finer is the machine's noise, not the provider's."""
    return None if sample.seconds is None else int(sample.seconds * 1000 + 0.5) / 1000


def case_means(
    cells: Mapping[str, list[Sample]], read: Callable[[Sample], float | None]
) -> PerCase:
    """Each case's mean over its repeats, leaving out samples that have no value."""
    means = {}
    for case, samples in cells.items():
        if len(samples) == 1:
            if (only := read(samples[0])) is not None:
                means[case] = only
        elif values := [value for value in map(read, samples) if value is not None]:
            means[case] = sum(values) / len(values)
    return means


@dataclass(frozen=True)
class Column:
    """One prompt on one provider. `cells` and `variations` map a case's id to its samples."""

    index: int
    prompt: str
    provider: str
    label: str
    cells: dict[str, list[Sample]]
    variations: dict[str, list[Sample]]

    @cached_property
    def measures(self) -> dict[Measure, PerCase]:
        return {
            "quality": case_means(self.cells, passed),
            "tokens": case_means(self.cells, _tokens),
            "cost": case_means(self.cells, lambda sample: sample.cost),
            "latency": case_means(self.cells, _latency),
        }

    @cached_property
    def scores(self) -> PerCase:
        """An error or an unchecked sample scores 0, as it counts against the pass rate."""
        return case_means(self.cells, lambda sample: sample.score or 0.0)


def columns_of(results: EvalResults) -> list[Column]:
    """Variations are set apart, and a test's copies are its repeats: neither is more evidence."""
    ids = {case.id for case in results.cases}
    originals = {case.id: case.copy_of for case in results.cases if case.copy_of in ids}
    varied = {case.id for case in results.cases if case.variant_of}
    grouped = results.columns
    many_prompts, many_providers = (len({key[side] for key in grouped}) > 1 for side in (0, 1))
    columns = []
    for index, ((prompt, provider), samples) in enumerate(grouped.items()):
        cells: dict[str, list[Sample]] = {}
        for sample in samples:
            cells.setdefault(originals.get(sample.case) or sample.case, []).append(sample)
        variations = {}
        if not varied.issuperset(cells):
            variations = {case: cells.pop(case) for case in list(cells) if case in varied}
        label = f"{prompt} on {provider}"
        if many_prompts != many_providers:
            label = prompt if many_prompts else provider
        columns.append(Column(index, prompt, provider, label, cells, variations))
    return columns


def paired(before: PerCase, after: PerCase) -> list[tuple[float, float]]:
    """The values of the cases that both sides hold."""
    return [(before[case], value) for case, value in after.items() if case in before]


def flips(
    before: PerCase, after: PerCase, places: Mapping[str, int]
) -> tuple[list[Flip], list[Flip]]:
    """The cases that went up, and those that went down, largest change first."""
    changed: Iterable[Flip] = (
        Flip(places[case], before[case], value)
        for case, value in after.items()
        if before.get(case, value) != value
    )
    ordered = sorted(changed, key=lambda flip: -abs(flip.after - flip.before))
    return [f for f in ordered if f.after > f.before], [f for f in ordered if f.after < f.before]
