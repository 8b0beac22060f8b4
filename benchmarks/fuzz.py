"""What `fuzz_tool` costs, against Hypothesis calling the same tool as often by hand."""

import time
from statistics import median

from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core.tools import tool

from agent_testkit import fuzz_tool

ROUNDS = 9


@tool
def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


@tool
def shout(text: str) -> str:
    """Use capitals."""
    return text.upper()


@tool
def extension(path: str) -> str:
    """A file's extension."""
    return path.rpartition(".")[2]


STRATEGIES = [
    (add, {"a": st.integers(), "b": st.integers()}),
    (shout, {"text": st.text()}),
    (extension, {"path": st.text()}),
]


def by_hand(trivial, fields, calls):
    @settings(max_examples=calls, deadline=None)
    @given(st.fixed_dictionaries(fields))
    def test(args):
        trivial.invoke(args)

    test()


def timed(function, *args):
    start = time.perf_counter()
    result = function(*args)
    return time.perf_counter() - start, result


def main():
    print("tool       calls  fuzz_tool  by hand  ratio")
    for trivial, fields in STRATEGIES:
        ours, theirs = [], []
        for _ in range(ROUNDS):
            seconds, tally = timed(fuzz_tool, trivial)
            ours.append(seconds)
            theirs.append(timed(by_hand, trivial, fields, tally.accepted)[0])
        a, b = median(ours) * 1000, median(theirs) * 1000
        print(f"{trivial.name:10} {tally.accepted:5} {a:7.0f} ms {b:5.0f} ms {a / b:6.2f}")


if __name__ == "__main__":
    main()
