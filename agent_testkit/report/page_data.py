"""Results in the shape that the page's scripts read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from hashlib import sha256
from typing import Any

from agent_testkit.report.graphs import graph_data
from agent_testkit.report.transcripts import transcript_data
from agent_testkit.results.analysis import RATINGS_FORMAT, RATINGS_VERSION, Analysis, Rating
from agent_testkit.results.evals import CaseInfo, EvalResults, Sample, as_json, as_text
from agent_testkit.results.session import SessionResults, Traffic

_SAMPLE_FIELDS = [field.name for field in fields(Sample)]


@dataclass(frozen=True)
class AnalysedSuite:
    """An eval's results and their statistics. `ratings` are those that a reader gave so far."""

    results: EvalResults
    analysis: Analysis
    ratings: Sequence[Rating] = ()
    problems: Sequence[str] = ()

    @property
    def title(self) -> str:
        return self.results.description or self.results.suite


def page_data(session: SessionResults | None, suites: Sequence[AnalysedSuite]) -> dict[str, Any]:
    samples = [sample for suite in suites for sample in suite.results.samples]
    return {
        "session": session and _session(session),
        "graphs": [graph_data(graph) for graph in session.graphs] if session else [],
        "suites": [_suite(suite) for suite in suites],
        "traffic": (session.traffic if session else Traffic.of_samples(samples)).model_dump(),
        "ratings_header": {"format": RATINGS_FORMAT, "version": RATINGS_VERSION},
    }


def _session(session: SessionResults) -> dict[str, Any]:
    return {
        "exit_status": session.exit_status,
        "seconds": session.seconds,
        "counts": Counter(test.outcome for test in session.tests),
        "pyramid": session.pyramid,
        "tests": [
            {
                **test.model_dump(exclude={"transcripts"}),
                "transcripts": [transcript_data(run) for run in test.transcripts],
            }
            for test in session.tests
        ],
    }


def _suite(suite: AnalysedSuite) -> dict[str, Any]:
    results = suite.results
    labels = {summary.column: summary.label for summary in suite.analysis.columns}
    outputs = sha256(results.suite.encode())
    for sample in results.samples:
        outputs.update(sample.text.encode())
    return {
        "title": suite.title,
        "ok": results.ok and not suite.problems,
        "problems": list(suite.problems),
        "verdict": results.verdict,
        "counts": results.counts,
        "gate": results.gate,
        "expected_failure": results.expected_failure,
        "seconds": results.seconds,
        "prompts": results.prompts,
        "columns": [
            {"prompt": prompt, "provider": provider, "label": labels.get(index, prompt)}
            for index, (prompt, provider) in enumerate(results.columns)
        ],
        "cases": [_case(case) for case in results.cases],
        "samples": [_sample(sample) for sample in results.samples],
        "analysis": suite.analysis,
        "given_ratings": list(suite.ratings),
        "storage_key": f"{RATINGS_FORMAT}:{outputs.hexdigest()}",
    }


def _case(case: CaseInfo) -> dict[str, Any]:
    return {
        "id": case.id,
        "label": case.label,
        "vars": {name: as_text(value) for name, value in case.vars.items()},
        "metadata": {name: as_text(value) for name, value in case.metadata.items()},
        "source": case.source,
        "turns": case.turns,
    }


def _sample(sample: Sample) -> dict[str, Any]:
    data = {name: getattr(sample, name) for name in _SAMPLE_FIELDS}
    # A saved rating quotes the output, so the page must hold the very text that is compared.
    data["output"] = None if sample.output is None else sample.text
    if isinstance(sample.output, dict | list):
        data["indented"] = as_json(sample.output, indent=True).decode()
    data["transcripts"] = [transcript_data(run) for run in sample.transcripts]
    return data
