"""Run a case under rewordings and small changes, and find those that change its result."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from agent_testkit.evals.analysis.answers import answer_text
from agent_testkit.evals.analysis.columns import Column, case_means, passed
from agent_testkit.evals.analysis.options import read_options, refuse_unknown
from agent_testkit.results.analysis import Robustness, Variation
from agent_testkit.results.evals import CaseInfo

CHANGE_NAMES = ("typos", "case", "spacing", "punctuation")
_TEXTS = {"type": "array", "items": {"type": "string"}}
ROBUSTNESS_SCHEMA: dict[str, Any] = {
    "description": "Also run the case reworded, and under changes that keep its meaning.",
    "type": ["boolean", "object"],
    "additionalProperties": False,
    "properties": {
        "rewordings": {"anyOf": [_TEXTS, {"type": "object", "additionalProperties": _TEXTS}]},
        "changes": {"type": "array", "items": {"enum": list(CHANGE_NAMES)}},
        "vars": _TEXTS,
        "seed": {"type": "integer", "default": 0},
    },
}


def _texts(name: str, value: object) -> list[str]:
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        raise ValueError(f"robustness: {name} takes a list of texts, not {value!r}")
    return list(value)


def parse_variations(
    data: object, vars: Mapping[str, Any], used: Collection[str] | None = None
) -> list[tuple[str, dict[str, Any]]]:
    """Read a test's `robustness` key: the label and the variables of each variation.

    Unless the key names some, the text variables that are `used` by a prompt are changed, which
    leaves alone one that holds the expected answer.
    """
    options = read_options("robustness", data, ROBUSTNESS_SCHEMA)
    if options is None:
        return []
    from agent_testkit.evals.analysis.perturb import perturb

    texts = [name for name, value in vars.items() if isinstance(value, str)]
    rewordings = options.get("rewordings", {})
    named = list(rewordings) if isinstance(rewordings, dict) else []
    targets = _texts("vars", options.get("vars", named)) or [
        name for name in texts if used is None or name in used
    ]
    refuse_unknown("text variable", [*targets, *named], texts)
    if not isinstance(rewordings, dict):
        if rewordings and len(targets) != 1:
            raise ValueError(
                "robustness: name the variable that is reworded, as in `rewordings: {NAME: [...]}`"
            )
        rewordings = dict.fromkeys(targets, rewordings)
    changes = _texts("changes", options.get("changes", CHANGE_NAMES))
    refuse_unknown("robustness change", changes, CHANGE_NAMES)
    if type(seed := options.get("seed", 0)) is not int:
        raise ValueError(f"robustness: seed takes a whole number, not {seed!r}")

    reworded = [
        {name: text} for name, given in rewordings.items() for text in _texts("rewordings", given)
    ]
    edits = {f"rewording {number}": edit for number, edit in enumerate(reworded, 1)}
    for change in changes:
        edits[change] = {name: perturb(vars[name], change, seed) for name in targets}
    variations = [
        (label, {**vars, **edit})
        for label, edit in edits.items()
        if any(vars[name] != text for name, text in edit.items())
    ]
    if not variations:
        raise ValueError("robustness: no rewording or change alters this case's text variables")
    return variations


def robustness_in(
    column: Column, cases: Sequence[CaseInfo], places: Mapping[str, int]
) -> Iterator[Robustness]:
    rates = column.measures["quality"]
    families = defaultdict(list)
    for case, rate in case_means(column.variations, passed).items():
        info = cases[places[case]]
        if (parent := info.variant_of or "") in rates:
            label = info.variant or case
            families[parent].append(Variation(places[case], label, rate, rate != rates[parent]))
    for parent, variations in families.items():
        yield Robustness(column.index, places[parent], rates[parent], variations)


def assert_robust(
    ask: Callable[[str], object],
    text: str,
    check: Callable[[str], object] | None = None,
    *,
    rewordings: Sequence[str] = (),
    changes: Sequence[str] = CHANGE_NAMES,
    seed: int = 0,
) -> None:
    """Fail, naming each one, if a rewording or a small change of `text` changes the result.

    `check` is given each answer's text and must return true. Without it, every answer must equal
    the answer to `text` itself.

        assert_robust(model.invoke, "Name the capital of Peru.", lambda answer: "Lima" in answer)
    """
    __tracebackhide__ = True
    options = {"rewordings": {"text": rewordings}, "changes": changes, "seed": seed}
    variations = parse_variations(options, {"text": text})
    original = answer_text(ask(text))

    def holds(answer: str) -> bool:
        if check is None:
            return bool(answer.strip()) and answer == original
        verdict = check(answer)
        if hasattr(verdict, "__await__"):
            raise TypeError("check must be a plain function, not an async one")
        return bool(verdict)

    if not holds(original):
        raise AssertionError(f"The original already fails: {text!r} gave {original!r}")
    changed = [
        f"\n  {label}: {vars['text']!r} gave {answer!r}"
        for label, vars in variations
        if not holds(answer := answer_text(ask(vars["text"])))
    ]
    if changed:
        raise AssertionError(
            f"{len(changed)} of {len(variations)} variations changed the result."
            f"\n  original: {text!r} gave {original!r}{''.join(changed)}"
        )
