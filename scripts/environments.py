"""Throwaway environments outside the checkout, for the checks beside this file."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
UV = Path(sys.executable).with_name("uv")


def run(*command: str | Path, cwd: Path = ROOT, check: bool = True, **variables: str) -> str:
    """The command's output. Ends this script, showing it, if the command fails."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    if check and done.returncode:
        sys.exit(f"{done.stdout}\nFailed: {' '.join(map(str, command))}")
    return done.stdout


def find_python(version: str) -> str:
    """An interpreter from the PATH or pyenv; or else the version, for uv to fetch."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    found = next(pyenv.glob(f"versions/{version}.*/bin/python"), None)
    return str(found or shutil.which(f"python{version}") or version)


def create(folder: Path, *requirements: str | Path, python: str = sys.executable) -> Path:
    """A new environment in `folder`. Returns its Python."""
    run(UV, "venv", "-q", "--python", python, folder)
    install(folder / "bin/python", *requirements)
    return folder / "bin/python"


def install(python: Path, *requirements: str | Path) -> None:
    run(UV, "pip", "install", "-q", "--python", python, *requirements)
