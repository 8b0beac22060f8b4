"""Load a suite, and refuse a faulty one before any model is called."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from agent_testkit.evals import keys, sources, templates
from agent_testkit.evals.case_files import written_tests
from agent_testkit.evals.cases import MAX_CASES, Case, make_cases, merge, read_test, settle_ids
from agent_testkit.evals.graders import GraderPool
from agent_testkit.evals.names import file_name
from agent_testkit.evals.prompts import Prompt, load_prompts
from agent_testkit.evals.providers import Provider, load_providers
from agent_testkit.evals.sources import BadSuite, Place

MAX_PROBLEMS = 10
SUFFIXES = (".json", ".csv", ".xml", ".html")


@dataclass(frozen=True)
class Suite:
    """A loaded suite. `dataclasses.replace` gives one with other prompts, or fewer cases.

    `timeout` and `delay` are in seconds. `rerecord` is the command that a mismatch suggests.
    """

    path: Path
    cassettes: Path
    prompts: tuple[Prompt, ...]
    providers: tuple[Provider, ...]
    cases: tuple[Case, ...] = field(repr=False)
    graders: GraderPool = field(repr=False)
    description: str = ""
    repeat: int = 1
    concurrency: int = 4
    timeout: float | None = 300.0
    delay: float = 0.0
    show_progress: bool = True
    gate: float | None = None
    expected_failure: str | None = None
    outputs: tuple[Path, ...] = ()
    rerecord: str = "agent-testkit eval SUITE"

    def repeats(self, case: Case) -> int:
        return max(self.repeat, case.consistency.samples) if case.consistency else self.repeat

    @property
    def size(self) -> int:
        """The number of samples in a run."""
        return sum(map(self.repeats, self.cases)) * len(self.prompts) * len(self.providers)

    def cassette_folder(self, prompt: Prompt, provider: Provider) -> Path:
        return self.cassettes / file_name(provider.id) / file_name(prompt.id)

    def orphans(self) -> list[Path]:
        """The cassettes of these prompts and providers whose case has gone, or changed."""
        folders = [self.cassette_folder(*pair) for pair in product(self.prompts, self.providers)]
        files = sorted(path for folder in folders for path in folder.glob("*.yaml"))
        names = {file_name(case.id) for case in self.cases} if files else set()
        return [path for path in files if path.name.partition(".")[0] not in names]

    def protect_inputs(self) -> None:
        """Refuse to write results over a file that the suite was read from."""
        if self.outputs:
            read = {self.path, *(case.place.path for case in self.cases)}
            read |= {prompt.path for prompt in self.prompts if prompt.path}
            for path in {path.resolve() for path in read} & {p.resolve() for p in self.outputs}:
                raise BadSuite(f"{sources.shown(path)} is part of the suite: choose another output")


def load_suite(
    path: str | os.PathLike[str],
    *,
    providers: Sequence[str] = (),
    grader: str | Sequence[str] | None = None,
) -> Suite:
    """Read and check a suite. `providers` and `grader` replace those that it names.

    suite = load_suite("sentiment.eval.yaml", providers=["ollama:llama3.2"])
    """
    place = Place(Path(os.path.abspath(path)))
    written = sources.read_data(place.path)
    data = keys.SUITE.check(written, place)
    data |= {key: [] for key in ("tests", "scenarios") if key in written and key not in data}
    if not data.get("prompts"):
        raise place.at("prompts").error("a suite needs 'prompts'")
    options = keys.EVALUATE.check(data.get("evaluateOptions", {}), place.at("evaluateOptions"))
    prompts = load_prompts(data["prompts"], place.at("prompts"))
    with place.at("gate").blamed():
        gate = parse_gate(data["gate"]) if "gate" in data else None
    outputs = []
    for name, spot in sources.items_of(data.get("outputPath"), place.at("outputPath")):
        with spot.blamed():
            outputs.append(check_output_path(place.base / str(name).removeprefix(sources.FILE)))
    targets = load_providers(data.get("providers"), place.at("providers"), _listed(providers))
    graders = GraderPool(_listed(grader))
    overrides = [f"--provider={id}" for id in _listed(providers)]
    overrides += [f"--grader={id}" for id in _listed(grader)]
    return Suite(
        place.path,
        place.base / "cassettes" / f"{place.path.stem.removesuffix('.eval')}.eval",
        prompts,
        targets,
        _load_cases(data, place, prompts, graders),
        graders,
        data.get("description", ""),
        options.get("repeat", Suite.repeat),
        options.get("maxConcurrency", Suite.concurrency),
        options["timeoutMs"] / 1000 or None if "timeoutMs" in options else Suite.timeout,
        options.get("delay", 0) / 1000,
        options.get("showProgressBar", True),
        gate,
        data.get("expectedFailure"),
        tuple(outputs),
        shlex.join(["agent-testkit", "eval", sources.shown(place.path), *overrides]),
    )


def _listed(ids: str | Sequence[str] | None) -> Sequence[str]:
    return [ids] if isinstance(ids, str) else ids or ()


def check_output_path(path: Path) -> Path:
    """Refuse, before a run, a path that its results could not be written to."""
    if path.suffix.lower() not in SUFFIXES:
        raise ValueError(f"cannot write {path.name}: the formats are {', '.join(SUFFIXES)}")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if path.is_dir() or not folder.is_dir():
        raise ValueError(f"cannot write {path}: a folder or a file is in the way")
    return path


def parse_gate(value: str | float) -> float:
    """A pass rate from `80%` or `0.8`."""
    found = re.fullmatch(r"\s*(\d*\.?\d+)\s*(%?)\s*", str(value))
    rate = float(found[1]) / (100 if found[2] else 1) if found else 0
    if not 0 < rate <= 1:
        raise ValueError(f"a gate is a pass rate above 0, such as 80% or 0.8, not {value!r}")
    return rate


def _load_cases(
    data: dict[str, Any], place: Place, prompts: Sequence[Prompt], graders: GraderPool
) -> tuple[Case, ...]:
    used = set().union(*(prompt.variables for prompt in prompts))
    default = (
        {"metadata": tags} if (tags := data.get("tags", {}) | data.get("metadata", {})) else {}
    )
    for written, spot in sources.follow(data.get("defaultTest"), place.at("defaultTest")):
        default = merge(default, read_test(written, spot))
    families: list[tuple[Case, list[Case]]] = []
    problems: list[str] = []
    for context, written, spot in _tests(data, place, used):
        try:
            test = merge(context, read_test(written, spot))
            for family in make_cases(test, default, spot, used):
                _rehearse(family[0], prompts, graders)
                families.append(family)
        except BadSuite as error:
            problems += [line for line in str(error).split("\n") if line not in problems]
        if len(problems) >= MAX_PROBLEMS:
            break
        if len(families) > MAX_CASES:
            raise place.error(f"the suite has more than the limit of {MAX_CASES:,} cases")
    if problems or not families:
        raise BadSuite("\n".join(problems)) if problems else place.at("tests").error("no tests")
    return settle_ids(families)


def _tests(
    data: dict[str, Any], place: Place, used: set[str]
) -> Iterator[tuple[dict[str, Any], Any, Place]]:
    """Each written test, after the part of its scenario that it is run with."""
    if "tests" not in data and "scenarios" not in data:
        yield {}, {}, place.at("prompts")
    for test, spot in written_tests(data.get("tests"), place.at("tests"), used):
        yield {}, test, spot
    for written, spot in sources.follow(data.get("scenarios"), place.at("scenarios")):
        scenario = keys.SCENARIO.check(written, spot)
        named = {"metadata": {"scenario": name}} if (name := scenario.get("description")) else {}
        tests = list(written_tests(scenario["tests"], spot.at("tests"), used))
        for config in written_tests(scenario["config"], spot.at("config"), used):
            context = merge(named, read_test(*config))
            for test, test_spot in tests:
                yield context, test, test_spot


def _rehearse(case: Case, prompts: Sequence[Prompt], graders: GraderPool) -> None:
    """Do all that needs no model, so that no fault shows only after calls were paid for."""
    try:
        for prompt in prompts:
            where = prompt.id
            prompt.render(case.vars, case.options.get("prefix", ""), case.options.get("suffix", ""))
        for where in case.turns:
            templates.render(where, case.vars)
        for check in (checks := list(case.checks)):
            checks += check.checks
            if check.test is None:
                where = check.label
                templates.map_text(check.value, lambda text: templates.render(text, case.vars))
    except templates.TemplateError as error:
        raise case.place.error(f"in {where!r:.60}, {error}") from None
    graders.needed_by(case)
