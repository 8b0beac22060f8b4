"""Choose the judge and the embedding model of each check."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agent_testkit.evals.cases import Case
from agent_testkit.evals.providers import DEFAULT_JUDGE, Provider, make_embedder, make_provider
from agent_testkit.evals.providers.embeddings import DEFAULT_EMBEDDER, is_embedder
from agent_testkit.evals.sources import Place, likely

_ROLES = {"judge": "text", "embed": "embedding"}


class GraderPool:
    """The order is `--grader`, the check's `provider`, `options.provider`, then our default.

    Each is made once, while the suite loads, so that a faulty one is refused then.
    """

    def __init__(self, overrides: Sequence[str] = ()) -> None:
        self._made: dict[str, Provider] = {}
        self._overrides = {"embed" if is_embedder(id) else "judge": id for id in overrides}
        for role, id in self._overrides.items():
            self._make(role, id, Place.option("--grader"))

    def needed_by(self, case: Case) -> list[Provider]:
        return [
            self.choose(role, spec, case, check.base)
            for check in case.checks
            for role, spec in check.needs
        ]

    def choose(self, role: str, spec: Any, case: Case, base: Path | None = None) -> Provider:
        """`role` is judge or embed, and `spec` is what the check itself names, if anything."""
        if role in self._overrides:
            return self._make(role, self._overrides[role], Place.option("--grader"))
        if spec is not None and base is None:
            base = next(check.base for check in case.checks if (role, spec) in check.needs)
        own = Place(case.place.path, case.place.keys, case.place.known_line, base)
        for named, place in ((spec, own), case.options.get("provider", (None, own))):
            if chosen := _for_role(role, named, place, explicit=named is spec):
                return self._make(role, chosen, place)
        if role == "judge":
            return self._make(role, DEFAULT_JUDGE, own)
        # Embeddings go where the judge is, if it can serve them: not to OpenAI by surprise.
        return self.choose("judge", None, case).embedder() or self._make(
            role, DEFAULT_EMBEDDER, own
        )

    def _make(self, role: str, spec: Any, place: Place) -> Provider:
        key = f"{role} {place.base} {spec!r}"
        if key not in self._made:
            self._made[key] = (make_provider if role == "judge" else make_embedder)(spec, place)
        return self._made[key]


def _for_role(role: str, spec: Any, place: Place, explicit: bool) -> Any:
    if isinstance(spec, dict) and spec.keys() & _ROLES.values():
        for key in spec.keys() - _ROLES.values():
            raise place.at(key).error(
                f"unknown kind of grader {key!r}.{likely(key, _ROLES.values())}"
            )
        return spec.get(_ROLES[role])
    id = spec.get("id", "") if isinstance(spec, dict) else spec
    return spec if explicit or (id and is_embedder(str(id)) == (role == "embed")) else None
