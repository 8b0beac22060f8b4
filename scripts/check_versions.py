"""Run the kit's tests on Python 3.15, and on the lowest dependency versions that we declare."""

import re
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from environments import ROOT, create, find_python, run


def lowest() -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [entry for group in project["optional-dependencies"].values() for entry in group]
    return [re.sub(r">=([^,]+).*", r"==\1", entry) for entry in project["dependencies"] + extras]


def main() -> None:
    setups = {
        # orjson has no wheel for 3.15, so this compiles it, with Rust.
        "Python 3.15": ("3.15", ["-r", "requirements.lock"]),
        "the lowest dependency versions": ("3.14", [*lowest(), "--group", "dev"]),
    }
    for label, (version, requirements) in setups.items():
        with TemporaryDirectory() as name:
            arguments = (*requirements, "-e", str(ROOT), "--compile-bytecode")
            python = create(Path(name), *arguments, python=find_python(version))
            output = run(python, "-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal")
            print(f"On {label}: {output.splitlines()[-1]}", flush=True)


if __name__ == "__main__":
    main()
