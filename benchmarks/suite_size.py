"""Whole pytest runs of many cassette tests: time, memory, and the gain from a second worker."""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.evals import run_process
from tests.kit.stub import Stub, chat

# Named one by one, since the peers' plugins clash with these.
PLUGINS = ("agent_testkit.plugin", "pytest_recording.plugin", "xdist.plugin")
PYTEST = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"]
PYTEST += [f"-p{name}" for name in PLUGINS]
TESTS = """
import os

import pytest
from langchain_openai import ChatOpenAI

MODEL = ChatOpenAI(model="gpt-4o-mini", base_url={url!r}, api_key="none")
many = pytest.mark.parametrize("n", range(int(os.environ["TESTS"])))


def converse():
    history = []
    for turn in range(3):
        history.append(("user", f"Page {{turn}}: " + "Some text to sum up. " * 100))
        history.append(MODEL.invoke(history))
    assert history[-1].content == "A summary."


@many
@pytest.mark.cassette
def test_marker(n):
    converse()


@many
def test_fixture(n, cassette):
    converse()


@many
def test_plain(n):
    assert n >= 0
"""


def run(folder: Path, test: str, count: int, *options: str) -> tuple[float, float]:
    os.environ["TESTS"] = str(count)
    return run_process([*PYTEST, f"test_many.py::test_{test}", *options], folder)


def prepare(folder: Path) -> None:
    (folder / "pyproject.toml").write_text("[tool.agent-testkit]\n")
    with Stub(lambda request: chat("A summary.")) as stub:
        (folder / "test_many.py").write_text(TESTS.format(url=f"{stub.url}/v1"))
        run(folder, "marker", 1, "--record-mode=once")
    home = folder / "cassettes" / "test_many"
    recorded = (home / "test_marker[0].yaml").rename(folder / "recorded.yaml")
    for number in range(1000):
        for test in ("marker", "fixture"):
            shutil.copy(recorded, home / f"test_{test}[{number}].yaml")


def main() -> None:
    with TemporaryDirectory() as name:
        prepare(folder := Path(name))
        seconds = {}
        for test in ("plain", "fixture", "marker"):
            (short, less), (seconds[test], more) = (run(folder, test, n) for n in (100, 1000))
            print(
                f"pytest, {test:7}: 100 tests {short:.1f} s, {less:.0f} MB; 1,000 tests "
                f"{seconds[test]:.1f} s, {more:.0f} MB; each further test "
                f"{(seconds[test] - short) / 0.9:.1f} ms, {(more - less) * 1024 / 900:.0f} KB"
            )
        both, _ = run(folder, "marker", 1000, "-n2")
        print(
            f"pytest -n 2, 1,000 tests: {both:.1f} s, {seconds['marker'] / both:.2f} times as fast"
        )


if __name__ == "__main__":
    main()
