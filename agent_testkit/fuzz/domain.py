"""What a field can hold: a strategy to draw from, and edge cases to go through in order."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice, zip_longest
from typing import Any

from hypothesis import Phase, Verbosity, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample, Unsatisfiable

MOST_CASES = 2000
_GAP = object()


class SchemaError(ValueError):
    """No value can be generated for a field."""

    def __init__(self, field: str, why: str) -> None:
        super().__init__(
            f"Cannot generate {field.lstrip('.') or 'the arguments'}: {why}. "
            "Correct the schema, or give the argument a strategy with fields={...}."
        )


class Domain:
    """`cases()` starts with an ordinary value; each later one is odd in as few ways as possible."""

    def __init__(self, strategy: st.SearchStrategy[Any], cases: Callable[[], Iterable[Any]]):
        self.strategy = strategy
        self.cases = cache(lambda: list(islice(cases(), MOST_CASES)))

    def where(self, valid: Callable[[Any], bool], field: str) -> Domain:
        strategy = self.strategy.filter(valid)
        return Domain(
            strategy, lambda: list(filter(valid, self.cases())) or [simplest(strategy, field)]
        )


def leaf(random: st.SearchStrategy[Any], cases: Iterable[Any], field: str) -> Domain:
    listed = list({repr(case): case for case in cases}.values())
    if not listed:
        return Domain(random, lambda: [simplest(random, field)])
    return Domain(random | st.sampled_from(listed), lambda: listed)


def either(domains: list[Domain]) -> Domain:
    return Domain(
        st.one_of([domain.strategy for domain in domains]),
        lambda: in_turn(domain.cases() for domain in domains),
    )


def in_turn(groups: Iterable[Iterable[Any]]) -> Iterable[Any]:
    """One from each group at a time, so that a cut-off leaves no group out."""
    rounds = zip_longest(*groups, fillvalue=_GAP)
    return (item for item in chain.from_iterable(rounds) if item is not _GAP)


@contextmanager
def huge_values_expected() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Generating overly large repr")
        yield


def simplest(strategy: st.SearchStrategy[Any], field: str) -> Any:
    """The first value that a strategy gives, which Hypothesis keeps simple."""
    once = settings(
        max_examples=200,
        database=None,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],
        verbosity=Verbosity.quiet,
    )
    try:
        with huge_values_expected():
            return find(strategy, lambda _: True, settings=once)
    except NoSuchExample, Unsatisfiable:
        raise SchemaError(field, "found no harmless value that meets all its constraints") from None
