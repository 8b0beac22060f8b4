"""Replay the sample's cassettes many times, changing all that should not matter.

Usage: check_stability.py [RUNS]. Each run has its own test order, time zone, hash seed and
temporary folder, in a copy of the checkout. The runs take turns on Python 3.14 and 3.15,
and every fourth uses two workers.
"""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from environments import ROOT, create, find_python, run

VERSIONS = ("3.14", "3.15")
ZONES = ("UTC", "Asia/Kathmandu", "America/Los_Angeles", "Pacific/Kiritimati", "Europe/Berlin")
NAMES = ("plain", "with space", "临时", 'a"quote', "dot.ted", "back\\slash", "100%")


def replay(python: Path, folder: Path, number: int) -> None:
    checkout, temp = folder / "checkout", folder / NAMES[number % len(NAMES)]
    for part in ("sample_agent", "tests/e2e", "cassettes"):
        shutil.copytree(ROOT / part, checkout / part)
    shutil.copy(ROOT / "pyproject.toml", checkout)
    temp.mkdir()
    options = [f"--random-order-seed={number}", "-n", "2" if number % 4 == 3 else "0"]
    variables = {"TZ": ZONES[number % len(ZONES)], "PYTHONHASHSEED": str(number)}
    command = (str(python), "-m", "pytest", "-q", "tests/e2e", *options)
    run(*command, cwd=checkout, check=True, TMPDIR=str(temp), **variables)


def main(runs: int) -> None:
    with TemporaryDirectory() as name:
        packages = ("-c", "requirements.lock", "--compile-bytecode", f"{ROOT}[openai]")
        tools = ("pytest-xdist", "pytest-random-order", "pytest-asyncio", "google-re2")
        pythons = [
            create(Path(name, v), *packages, *tools, python=find_python(v)) for v in VERSIONS
        ]

        def one(number: int) -> None:
            with TemporaryDirectory(dir=name) as folder:
                replay(pythons[number % len(pythons)], Path(folder), number)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(one, range(runs)))
    print(f"{runs} runs, no failure.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
