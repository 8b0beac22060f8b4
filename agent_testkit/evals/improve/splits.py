"""Divide a suite's cases between the search and the final test."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from agent_testkit.evals.cases import Case
from agent_testkit.evals.improve.datasets import input_key

FEWEST_HELD_OUT = 6  # With fewer, no result can reach a verdict.
FEWEST_SEARCHED = 3
OWN_VALIDATION_FROM = 12


@dataclass(frozen=True)
class Splits:
    """The model learns from `train`, `validation` picks the best prompt, and `test` judges it."""

    train: list[Case]
    validation: list[Case]
    test: list[Case]


def split(cases: Sequence[Case], test_share: float, seed: int) -> Splits:
    """By a hash of each input, so the order of rows does not matter and twins stay together."""
    if not 0 < test_share < 1:
        raise ValueError(f"The test share is between 0 and 1, not {test_share:g}")
    twins: dict[bytes, list[Case]] = {}
    for case in cases:
        twins.setdefault(input_key(case.vars, case.turns), []).append(case)
    if len(twins) < FEWEST_HELD_OUT + FEWEST_SEARCHED:
        raise ValueError(
            f"Optimising needs {FEWEST_HELD_OUT + FEWEST_SEARCHED} different cases or more, "
            f"{FEWEST_HELD_OUT} of them to hold out, and the suite has {len(twins)}"
        )
    keys = sorted(twins, key=lambda key: blake2b(b"%d:%s" % (seed, key)).digest())
    held = min(max(FEWEST_HELD_OUT, round(len(keys) * test_share)), len(keys) - FEWEST_SEARCHED)
    train = validation = keys[held:]
    if len(train) >= OWN_VALIDATION_FROM:
        train, validation = train[::2], train[1::2]
    parts = (train, validation, keys[:held])
    return Splits(*([case for key in part for case in twins[key]] for part in parts))
