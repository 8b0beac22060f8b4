"""Import an optional dependency, or say how to install it."""

from importlib import import_module
from types import ModuleType


class MissingExtra(ImportError):
    """A feature needs a package that only one of the kit's extras installs."""


def require(module: str, extra: str) -> ModuleType:
    """Import `module`, which `agent-testkit[extra]` installs."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        if error.name != module.partition(".")[0]:
            raise
        raise MissingExtra(
            f"{module} is not installed. Install it with: pip install 'agent-testkit[{extra}]'"
        ) from None
