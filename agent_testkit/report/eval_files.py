"""Eval results as CSV and as JUnit XML."""

import csv
import io
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from agent_testkit.report.eval_text import explain, sample_name
from agent_testkit.results.evals import EvalResults, as_text, write_whole

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FIGURES = ("input_tokens", "output_tokens", "cost", "seconds")


def write_results(
    results: EvalResults, path: str | os.PathLike[str], problems: Sequence[str] = ()
) -> None:
    """Write JSON, CSV or JUnit XML, by the extension. `problems` are a baseline's regressions."""
    path = Path(path)
    if path.suffix.lower() == ".json":
        results.save(path)
    elif path.suffix.lower() == ".csv":
        write_whole(path, _csv(results))
    else:
        write_whole(path, _junit(results, problems))


def _cell(value: Any) -> Any:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    if value is None or type(value) in (int, float):
        return value
    text = as_text(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _rows(results: EvalResults) -> Iterator[list[Any]]:
    cases = {case.id: case for case in results.cases}
    names = list(dict.fromkeys(name for case in results.cases for name in case.vars))
    metrics = list(dict.fromkeys(name for sample in results.samples for name in sample.metrics))
    yield [
        *("case", "description", *(f"vars.{name}" for name in names), "prompt", "provider"),
        *("repeat", "outcome", "score", "reason", "output", *_FIGURES),
        *(f"metrics.{name}" for name in metrics),
    ]
    for sample in results.samples:
        case = cases[sample.case]
        yield [
            *(
                case.id,
                case.description,
                *map(case.vars.get, names),
                sample.prompt,
                sample.provider,
            ),
            *(sample.repeat, sample.outcome, sample.score, sample.reason, sample.text),
            *(getattr(sample, name) for name in _FIGURES),
            *map(sample.metrics.get, metrics),
        ]


def _csv(results: EvalResults) -> bytes:
    text = io.StringIO()
    # With every text in quotes, a spreadsheet that splits at semicolons finds no formula either.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(value) for value in row] for row in _rows(results))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel misreads UTF-8.


def _junit(results: EvalResults, problems: Sequence[str]) -> bytes:
    """The file fails exactly when the suite does: misses that a gate allows are skips."""
    from xml.etree import ElementTree

    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root, "testsuite", name=_xml(results.description or results.suite)
    )

    def add(name: str, seconds: float, tag: str | None, message: str, details: str = "") -> None:
        names = {"classname": _xml(results.suite), "name": _xml(name), "time": f"{seconds:.3f}"}
        test = ElementTree.SubElement(suite, "testcase", names)
        if tag:
            ElementTree.SubElement(test, tag, message=_xml(message)).text = _xml(details)

    cases = {case.id: case for case in results.cases}
    tags = {"failed": "failure", "error": "error", "unchecked": "skipped"}
    allowed = results.gate is not None and results.ok
    for sample in results.samples:
        case, tag = cases[sample.case], tags.get(sample.outcome)
        name = f"{case.label[:80]} [{case.id}] {sample_name(sample)}"
        message = f"{sample.outcome}: {sample.reason}"
        details = explain(sample) if tag else ""
        add(name, sample.seconds or 0, "skipped" if tag and allowed else tag, message, details)
    failing = suite.find("*/failure") is not None or suite.find("*/error") is not None
    if results.gate is not None or not (results.ok or failing):
        add("gate", 0, None if results.ok else "failure", results.verdict)
    if problems:
        add("baseline", 0, "failure", "; ".join(problems))
    for element in (root, suite):
        element.set("tests", str(len(suite)))
        for name, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            element.set(name, str(len(suite.findall(f"*/{tag}"))))
        element.set("time", f"{results.seconds:.3f}")
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def _xml(text: str) -> str:
    return _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], text)
