"""Let a suite's code import the files beside it, and never another suite's of the same name."""

import sys
from pathlib import Path

_folders: set[str] = set()


def import_from(folder: Path) -> None:
    """Put the folder ahead of other suites' on the path, and forget the modules it shadows."""
    own = str(folder.resolve())
    _folders.add(own)
    others = _folders - {own}
    first = next((at for at, entry in enumerate(sys.path) if entry in others), len(sys.path))
    if own not in sys.path[:first]:
        sys.path.insert(first, own)
    for entry in folder.iterdir() if others else ():
        name = entry.name.removesuffix(".py")
        if _home(name) in others and (name != entry.name or any(entry.glob("*.py"))):
            for loaded in [each for each in sys.modules if each.partition(".")[0] == name]:
                del sys.modules[loaded]


def _home(name: str) -> str | None:
    """The folder from which a top-level module or package was imported."""
    spec = getattr(sys.modules.get(name), "__spec__", None)
    place = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return str(Path(place).parent) if place else None
