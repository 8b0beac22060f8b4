"""Let a package offer names without importing their modules until they are used."""

from collections.abc import Callable
from importlib import import_module


def lazy_names(package: str, homes: dict[str, str]) -> tuple[list[str], Callable[[str], object]]:
    """`__all__` and `__getattr__`, from the kit's modules and the names that each one holds."""
    home_of = {name: home for home, names in homes.items() for name in names.split()}

    def load(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"agent_testkit.{home_of[name]}"), name)

    return sorted(home_of), load
