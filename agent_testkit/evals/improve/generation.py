"""Build a data set from factors and their levels, with a model writing each input."""

import os
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_testkit.evals import sources
from agent_testkit.evals.improve.datasets import Addition, Test, add_tests, held_tests, input_key
from agent_testkit.evals.improve.pairwise import cover_pairs
from agent_testkit.evals.improve.writer import Writer
from agent_testkit.evals.keys import Key, Keys
from agent_testkit.evals.providers import make_provider
from agent_testkit.evals.sources import Place
from agent_testkit.evals.templates import printed

DESIGN = Keys(
    "a file of factors",
    {
        "write": Key("string", "What each input is, such as a customer's message to a bank."),
        "factors": Key("object", "The levels of each factor."),
        "variable": Key("string", "The variable that gets the written text."),
        "provider": Key("string object", "The model that writes."),
        "maxConcurrency": Key("integer", "Calls that run at once.", low=1, high=1000),
    },
    required=["write", "factors"],
)


@dataclass(frozen=True)
class Design:
    """A file of factors, and the combinations of levels that cover every pair."""

    path: Path
    write: str
    rows: list[dict[str, str]]
    variable: str
    provider: Any
    concurrency: int

    def request(self, row: Mapping[str, str]) -> str:
        traits = "\n".join(f"- {name}: {level}" for name, level in row.items())
        return (
            f"Write one realistic input for a test. The input is: {self.write}\n\n"
            f"It must have these traits, shown and not named:\n{traits}\n\n"
            "Reply with the input alone: no heading, no quotation marks and no comment."
        )


def load_design(path: str | os.PathLike[str]) -> Design:
    place = Place(Path(path))
    keys = DESIGN.check(sources.read_data(place.path), place)
    variable = keys.get("variable", "input")
    factors = {}
    for name, levels in keys["factors"].items():
        spot = place.at("factors", name)
        plain = isinstance(levels, list) and all(isinstance(x, str | int | float) for x in levels)
        texts = [printed(level).strip() for level in levels] if plain else []
        if not texts or not all(texts):
            raise spot.error(f"the factor {name!r} needs a list of levels, each a text or number")
        if name == variable or str(name).startswith("__"):
            raise spot.error(f"{name!r} cannot name a factor: the data set uses that name")
        factors[str(name)] = list(dict.fromkeys(texts))
    with place.at("factors").blamed():
        rows = cover_pairs(factors)
    concurrency = keys.get("maxConcurrency", 4)
    return Design(place.path, keys["write"], rows, variable, keys.get("provider"), concurrency)


def generate(
    design: Design,
    dataset: Path,
    *,
    provider: str | None = None,
    record_mode: str | None = None,
    add_columns: bool = False,
) -> Addition:
    """Add a model-written test for each combination that the data set does not have yet.

    generate(load_design("factors.yaml"), Path("cases.csv"))
    """
    if not (spec := provider or design.provider):
        raise Place(design.path).error("name the model that writes: `provider:`, or --provider")
    place = Place.option("--provider") if provider else Place(design.path).at("provider")
    model = make_provider(spec, place)
    names = list(design.rows[0])
    held = {
        input_key({name: test["vars"].get(name) for name in names})
        for test in held_tests(dataset, [design.variable, *names])
        if isinstance(test.get("vars"), dict)
    }
    rows = [row for row in design.rows if input_key(row) not in held]

    def tests(texts: list[str]) -> list[Test]:
        mark = {"written_by": f"model {model.id}"}
        return [
            {"vars": {design.variable: text, **row}, "metadata": mark}
            for row, text in zip(rows, texts, strict=True)
        ]

    # Learn that the data set cannot take the rows before paying for them.
    add_tests(dataset, tests(["text"] * len(rows)), add_columns=add_columns, dry_run=True)
    cassettes = design.path.parent / "cassettes" / f"{design.path.stem}.generate"
    flags = [f"--provider={provider}"] * bool(provider) + ["--add-columns"] * add_columns
    paths = [str(design.path), str(dataset)]
    command = shlex.join(["agent-testkit", "dataset", "generate", *paths, *flags])
    writer = Writer(model, cassettes, command, record_mode, design.concurrency)
    texts = writer.write([design.request(row) for row in rows]) if rows else []
    return add_tests(dataset, tests(texts), add_columns=add_columns)
