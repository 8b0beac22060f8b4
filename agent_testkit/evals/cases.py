"""Turn tests as they are written into cases: defaults merged, files read, lists expanded."""

import base64
import itertools
import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from agent_testkit.evals import sources, templates
from agent_testkit.evals.analysis import ConsistencySpec, parse_consistency, parse_variations
from agent_testkit.evals.checks import Check, parse_check, parse_rubric_prompt, parse_transform
from agent_testkit.evals.keys import OPTIONS, TEST
from agent_testkit.evals.names import fingerprint
from agent_testkit.evals.sources import FILE, BadSuite, Place
from agent_testkit.results.evals import CaseInfo

MAX_CASES = 1_000_000
_MERGED = ("vars", "own", "metadata", "options")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp")


@dataclass(slots=True)
class Case:
    """A test, ready to run. `spec` is the test as written, without what defaultTest adds."""

    id: str
    vars: dict[str, Any]
    checks: Sequence[Check]
    place: Place
    description: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)
    threshold: float | None = None
    turns: Sequence[str] = ()
    options: dict[str, Any] = field(default_factory=dict)
    consistency: ConsistencySpec | None = None
    spec: dict[str, Any] = field(default_factory=dict)
    default_vars: list[str] = field(default_factory=list)
    variant_of: str | None = None
    variant: str | None = None
    copy_of: str | None = None

    def info(self) -> CaseInfo:
        return CaseInfo(
            self.id,
            self.description,
            self.vars,
            self.metadata,
            self.place.brief,
            list(self.turns),
            self.spec.get("assert", []),
            {key: self.spec[key] for key in ("threshold", "options") if key in self.spec},
            self.default_vars,
            self.variant_of,
            self.variant,
            self.copy_of,
        )


def read_test(data: Any, place: Place) -> dict[str, Any]:
    """A validated test with its checks parsed and its files read.

    `own` holds the variables as written, which name the case, and `spec` the whole test.
    """
    test = TEST.check(data, place)
    spec = test.copy()
    if "vars" in test:
        test["own"], test["vars"] = _read_vars(test["vars"], place)
    if "assert" in test:
        test["assert"] = _read_checks(test["assert"], place)
        spec["assert"] = [check.spec for check in test["assert"]]
    if "options" in test:
        test["options"] = _read_options(test["options"], place.at("options"))
    for number, turn in enumerate(test.get("turns", ())):
        if not isinstance(turn, str):
            raise place.at("turns", number).error(f"a turn is the user's text, not {turn!r:.60}")
    if "consistency" in test:
        with place.at("consistency").blamed():
            test["consistency"] = parse_consistency(test["consistency"])
    test["spec"] = spec
    return test


def _read_checks(items: list[Any], place: Place) -> list[Check]:
    checks, problems = [], []
    for number, item in enumerate(items):
        try:
            checks.append(item if isinstance(item, Check) else parse_check(item, place.base))
        except ValueError as error:
            problems.append(str(place.at("assert", number).blame(error)))
    if problems:
        raise BadSuite("\n".join(problems))
    return checks


def _read_options(data: Any, place: Place) -> dict[str, Any]:
    options = OPTIONS.check(data, place)
    for key, parse in (("transform", parse_transform), ("rubricPrompt", parse_rubric_prompt)):
        if key in options:
            with place.at(key).blamed():
                options[key] = parse(options[key], place.base)
    if "provider" in options:
        options["provider"] = options["provider"], place.at("provider")
    return options


def _read_vars(written: Any, place: Place) -> tuple[dict[str, Any], dict[str, Any]]:
    if isinstance(written, dict):
        if all(type(value) is str and not value.startswith(FILE) for value in written.values()):
            return written, written
        parts = [(written, place.at("vars"))]
    else:
        parts = sources.follow(written, place.at("vars"))
    own, values = {}, {}
    for part, spot in parts:
        if not isinstance(part, dict) or (
            not isinstance(written, dict) and spot.path == place.path
        ):
            raise spot.error("vars is a mapping of names to values, or YAML or JSON files of them")
        for name, value in part.items():
            if _looks_like_checks(name, value):
                raise spot.at(name).error(f"{name!r} is indented under vars. Move it out.")
            own[str(name)] = value
            values[str(name)] = read_files(value, spot.at(name))
    return own, values


def _looks_like_checks(name: object, value: Any) -> bool:
    return name in ("assert", "asserts", "assertions") and isinstance(value, list | dict)


def read_files(value: Any, place: Place) -> Any:
    """The value with each `file://` in it replaced by that file's text or data."""

    def read(text: str) -> Any:
        return _read_value(sources.find_file(text, place), place) if text.startswith(FILE) else text

    return templates.map_text(value, read)


def _read_value(path: Path, place: Place) -> Any:
    suffix = path.suffix.lower()
    if suffix in (".py", ".js", ".cjs", ".mjs", ".ts", ".pdf", ".mp4", ".webm", ".mov"):
        raise place.lacks(f"a value computed from a {suffix} file")
    if suffix in _IMAGES:
        return base64.b64encode(path.read_bytes()).decode()
    if suffix in sources.DATA_SUFFIXES:
        return sources.read_data(path)
    return sources.read_text(path).strip()


def merge(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """`over` on top of `under`: checks add up, mappings merge, and other keys are replaced."""
    if not under:
        return over
    test = under | over
    for key in under.keys() & over.keys():
        if key == "assert":
            test[key] = under[key] + over[key]
        elif key == "spec":
            test[key] = merge(under[key], over[key])
        elif key in _MERGED and isinstance(under[key], dict) and isinstance(over[key], dict):
            test[key] = under[key] | over[key]
    return test


def make_cases(
    test: dict[str, Any], default: dict[str, Any], place: Place, used: Collection[str]
) -> Iterator[tuple[Case, list[Case]]]:
    """The cases of one test, each with its robustness variants. Ids are not yet unique."""
    if test.get("options", {}).get("disableDefaultAsserts"):
        default = default | {"assert": []}
    whole = merge(default, test)
    options = whole.get("options", {})
    shared = whole.get("vars", {})
    for choice in _choices(shared, options, place):
        values = shared | choice if choice else shared
        turns = whole.get("turns", ())
        case = Case(
            fingerprint([test.get("own", {}) | choice, test.get("turns")]),
            values,
            whole.get("assert", ()),
            place,
            str(whole.get("description", "")),
            whole.get("metadata", {}),
            whole.get("threshold"),
            turns,
            options,
            whole.get("consistency"),
            test["spec"],
            [name for name in default.get("vars", ()) if name not in test.get("own", ())],
        )
        variants = []
        if "robustness" in whole:
            with place.at("robustness").blamed():
                spoken = set(used).union(*map(templates.variables, turns))
                variations = parse_variations(whole["robustness"], values, spoken)
            variants = [_variant(case, *variation) for variation in variations]
        yield case, variants


def _variant(case: Case, label: str, values: dict[str, Any]) -> Case:
    return replace(case, vars=values, description=f"{case.info().label} ({label})", variant=label)


def _choices(values: dict[str, Any], options: dict[str, Any], place: Place) -> list[dict[str, Any]]:
    """As in promptfoo, a list of texts gives one case for each of them."""
    lists = {
        name: value
        for name, value in values.items()
        if type(value) is list and value and type(value[0]) is str
    }
    if not lists or options.get("disableVarExpansion"):
        return [{}]
    if math.prod(map(len, lists.values())) > MAX_CASES:
        raise place.at("vars").error(f"these lists give more than the limit of {MAX_CASES:,} cases")
    return [dict(zip(lists, picks, strict=True)) for picks in itertools.product(*lists.values())]


def settle_ids(families: list[tuple[Case, list[Case]]]) -> tuple[Case, ...]:
    """Tell apart cases with equal variables by the rest of their test, not by their order."""
    sharing = Counter(case.id for case, _ in families)
    copies: Counter[str] = Counter()
    cases = []
    for case, variants in families:
        if sharing[case.id] > 1:
            case.id = fingerprint([case.id, case.vars, case.spec])
            copies[case.id] += 1
            if copies[case.id] > 1:
                case.copy_of, case.id = case.id, f"{case.id}-{copies[case.id]}"
        cases.append(case)
        for variant in variants:
            variant.id = f"{case.id}-{str(variant.variant).replace(' ', '-')}"
            variant.variant_of = case.id
            cases.append(variant)
    return tuple(cases)
