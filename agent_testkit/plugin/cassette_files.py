"""Which file belongs to which test, and which files belong to none."""

import hashlib
import re
from collections.abc import Collection
from fnmatch import fnmatch
from pathlib import Path

import pytest

from agent_testkit.cassette.storage import store
from agent_testkit.settings import Project

_LONGEST_NAME = 100
_SAFE_PARAMETERS = re.compile(r"(\[[a-z0-9_.+=-]+\])?")


def path_of(item: pytest.Item, project: Project, folder: str | None = None) -> Path:
    """`cassettes/`, the test file's path without `.py`, then the test's name."""
    folder = folder or project.settings.cassette_dir
    if item.path.is_relative_to(project.root):
        home = project.root / folder / item.path.relative_to(project.root)
    else:
        home = item.path.parent / folder / item.path.name
    classes = [node.name for node in item.listchain() if isinstance(node, pytest.Class)]
    return home.with_suffix("") / f"{file_name('.'.join([*classes, item.name]))}.yaml"


def file_name(name: str) -> str:
    """A name that every file system takes, and that differs even where letter case does not."""
    parameters = name[name.index("[") :] if "[" in name else ""
    if len(name.encode()) <= _LONGEST_NAME and _SAFE_PARAMETERS.fullmatch(parameters):
        return name
    slug = re.sub(r"\\u[0-9a-f]{4}|[^A-Za-z0-9_.]+", "-", name)
    slug = re.sub("-+", "-", slug)[: _LONGEST_NAME - 30].strip("-.")
    return f"{slug}-{hashlib.sha256(name.encode()).hexdigest()[:10]}"


def is_full_run(config: pytest.Config) -> bool:
    option = config.option
    narrowing = ("keyword", "markexpr", "deselect", "lf", "stepwise", "collectonly", "setuponly")
    whole = config.args_source != pytest.Config.ArgsSource.ARGS or all(
        Path(config.invocation_params.dir, argument).resolve() == config.rootpath
        for argument in config.args
    )
    at_root = config.invocation_params.dir == config.rootpath
    return whole and at_root and not any(getattr(option, name, None) for name in narrowing)


def unused(
    project: Project, claimed: Collection[str], collected: Collection[str], patterns: list[str]
) -> list[Path]:
    """Cassettes of tests that are gone. A test file that was not collected keeps all of its own."""
    root = project.root / project.settings.cassette_dir
    found = []
    for path in sorted(root.rglob("*.yaml")):
        module = project.root / f"{path.parent.relative_to(root)}.py"
        is_gone = not module.exists() and any(fnmatch(module.name, name) for name in patterns)
        # Any other name was chosen in a `use_cassette`, which may have been skipped in this run.
        was_a_test = str(module) in collected and path.name.lower().startswith("test")
        if str(path) not in claimed and (is_gone or was_a_test) and store.is_ours(path):
            found.append(path)
    return found
