"""The files that a command is given, by name or by folder."""

import os
from collections.abc import Iterator
from pathlib import Path


def files_in(path: Path, suffixes: tuple[str, ...]) -> Iterator[Path]:
    """`path` itself, or the files below it. Hidden folders and installed packages are left out."""
    if not path.exists():
        raise FileNotFoundError(f"{path}: there is no such file or folder.")
    if not path.is_dir():
        yield path
    for folder, inner, names in os.walk(path):
        inner[:] = sorted(
            name
            for name in inner
            if not name.startswith(".") and name not in ("node_modules", "site-packages")
        )
        yield from (Path(folder, name) for name in sorted(names) if name.lower().endswith(suffixes))
