"""Take secrets out of results, and leave only plain data in them."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from agent_testkit.cassette.scrub import scrubber
from agent_testkit.results.evals import EvalResults, as_json
from agent_testkit.settings import SettingsError, current_project

_BATCH = 500


def scrubbed(results: EvalResults) -> EvalResults:
    scrub = scrubber()
    head = _cleaned(replace(results, cases=[], samples=[]), scrub)
    # Our own patterns also match inside JSON, so one scan clears a batch. A user's may not.
    quick = not current_project().settings.secret_patterns
    for source, target in ((results.cases, head.cases), (results.samples, head.samples)):
        for start in range(0, len(source), _BATCH):
            batch: Any = source[start : start + _BATCH]
            target += batch if quick and _is_clean(batch, scrub) else _cleaned(batch, scrub)
    return head


def _is_clean(batch: list[Any], scrub: Callable[[str], str]) -> bool:
    try:
        text = as_json(batch).decode()
    except TypeError:
        return False
    return scrub(text) == text


def _cleaned[T](value: T, scrub: Callable[[str], str]) -> T:
    clean: Any = value
    if isinstance(value, str):
        clean = scrub(value.encode(errors="replace").decode())
    elif isinstance(value, list | tuple):
        clean = [_cleaned(item, scrub) for item in value]
    elif isinstance(value, dict):
        clean = {_cleaned(str(key), scrub): _cleaned(item, scrub) for key, item in value.items()}
    elif isinstance(value, int) and value.bit_length() > 63:
        clean = str(value)
    elif is_dataclass(value) and not isinstance(value, type):
        kept = (
            ("outcome", "case") if hasattr(value, "outcome") else ("id",) * hasattr(value, "vars")
        )
        names = [each.name for each in fields(value) if each.name not in kept]
        clean = replace(value, **{name: _cleaned(getattr(value, name), scrub) for name in names})
    elif hasattr(value, "model_copy"):
        clean = value.model_copy(update={name: _cleaned(item, scrub) for name, item in value})  # type: ignore[attr-defined]
    return clean  # type: ignore[no-any-return]


def scrubbed_message(error: Exception) -> str:
    """An error's text, which may quote a key from a suite."""
    return str(error if isinstance(error, SettingsError) else scrubber()(str(error)))
