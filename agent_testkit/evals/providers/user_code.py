"""Find a user's function, graph or class: `file://x.py:name` or `package.module:name`."""

import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from agent_testkit.evals import sources
from agent_testkit.evals.neighbours import import_from
from agent_testkit.evals.sources import BadSuite, Place


class UserCode:
    """A missing file is refused at once. The code runs only at `load`."""

    def __init__(self, reference: str, place: Place, default: str = "") -> None:
        found = re.fullmatch(r"(.+?)(?::(\w+))?", reference.removeprefix(sources.FILE))
        if not found or not (found[2] or default):
            raise place.error(f"write MODULE:NAME or file://FILE.py:NAME, not {reference!r}")
        self.module, self.name, self.place = found[1], found[2] or default, place
        self.path = sources.find_file(self.module, place) if self.module.endswith(".py") else None
        self._loaded: Any = None

    def load(self) -> Any:
        if self._loaded is None:
            try:
                self._loaded = self._find()
            except BadSuite as error:
                raise self.place.error(str(error)) from error
        return self._loaded

    def _find(self) -> Any:
        if self.path:
            return sources.load_object(self.path, self.name)
        import_from(self.place.base)
        # An installed command, unlike `python -m`, does not have the current folder on its path.
        if str(Path.cwd()) not in sys.path:
            sys.path.append(str(Path.cwd()))
        try:
            module = import_module(self.module)
        except (Exception, SystemExit) as error:
            raise BadSuite(f"importing {self.module} raised {error!r}") from error
        return sources.attribute(module, self.name, self.module)
