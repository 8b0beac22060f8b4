"""The `[tool.agent-testkit]` table of pyproject.toml."""

import difflib
import os
import re
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

import msgspec

RecordMode = Literal["none", "once", "new_episodes", "rewrite", "all", "off"]
_MODES = get_args(RecordMode)
BoundName = Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z_]*$")]


class SettingsError(ValueError):
    """A setting is unknown, or has a value that it cannot take."""


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Each key is also an option of `use_cassette` and of the `cassette` marker."""

    cassette_dir: str = "cassettes"
    record_mode: RecordMode = "none"
    record_command: str = "pytest {test} --record-mode=new_episodes"
    allow_hosts: tuple[str, ...] = ()
    ignore_fields: tuple[str, ...] = ()
    bind_patterns: dict[BoundName, str] = {}
    secret_patterns: tuple[str, ...] = ()
    user_packages: tuple[str, ...] = ()
    keep_retries: bool = False
    max_live_calls: Annotated[int, msgspec.Meta(ge=0)] = 50
    max_run_tokens: Annotated[int, msgspec.Meta(ge=0)] | None = None
    max_run_usd: Annotated[float, msgspec.Meta(ge=0)] | None = None

    def __post_init__(self) -> None:
        for pattern in (*self.bind_patterns.values(), *self.secret_patterns):
            try:
                re.compile(pattern)
            except re.error as error:
                raise ValueError(f"{pattern!r} is not a regular expression: {error}") from None

    def updated(self, changes: Mapping[str, Any], source: str) -> Settings:
        """These settings with `changes`, where lists and tables add to what is there."""
        if changes.keys() <= {"record_mode"} and changes.get("record_mode", "none") in _MODES:
            return msgspec.structs.replace(self, **changes)
        for key in changes:
            if key not in self.__struct_fields__:
                near = difflib.get_close_matches(key, self.__struct_fields__, n=1)
                hint = f"Did you mean {near[0]!r}?" if near else f"Known: {self.__struct_fields__}"
                raise SettingsError(f"{source}: unknown setting {key!r}. {hint}")
        try:
            given = msgspec.convert(changes, Settings)
        except msgspec.ValidationError as error:
            raise SettingsError(f"{source}: {error}") from None
        merged = {key: _merge(getattr(self, key), getattr(given, key)) for key in changes}
        return msgspec.structs.replace(self, **merged)


def _merge(old: Any, new: Any) -> Any:
    if isinstance(old, tuple):
        return old + new
    return old | new if isinstance(old, dict) else new


class Project(msgspec.Struct, frozen=True):
    root: Path
    settings: Settings
    has_table: bool = False


test_roots: list[str] = []
"""The root folder of each pytest run under way."""


def current_project(*others: str) -> Project:
    """The working folder's project. A test may have moved out of it, and keeps its settings."""
    starts = (os.getcwd(), *test_roots[-1:], *others)
    with_table = (project for project in map(find_project, starts) if project.has_table)
    return next(with_table, None) or find_project(starts[0])


@lru_cache(maxsize=32)
def find_project(start: str) -> Project:
    """The nearest pyproject.toml at or above the folder `start`, or the defaults."""
    for folder in (Path(start), *Path(start).parents):
        file = folder / "pyproject.toml"
        if file.is_file():
            try:
                document = tomllib.loads(file.read_text("utf-8-sig"))
            except ValueError as error:
                raise SettingsError(f"{file}: {error}") from None
            table = document.get("tool", {}).get("agent-testkit")
            settings = Settings().updated(table or {}, f"{file}, [tool.agent-testkit]")
            return Project(folder, settings, table is not None)
    return Project(Path(start), Settings())
