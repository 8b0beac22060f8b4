"""Few combinations of factors, in which every pair of levels appears."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from random import Random

MAX_PAIRS = 50_000
_WORK = 20_000  # Small designs are drawn many times over, since each row saved is a call saved.

Level = tuple[int, int]


def cover_pairs(factors: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
    """The same factors always give the same rows, so that recordings replay."""
    sizes = [len(levels) for levels in factors.values()]
    pairs = (sum(sizes) ** 2 - sum(size * size for size in sizes)) // 2
    if pairs > MAX_PAIRS:
        raise ValueError(f"The factors have {pairs:,} pairs of levels; the limit is {MAX_PAIRS:,}")
    if len(sizes) < 3:
        rows = [list(row) for row in product(*map(range, sizes))]
    else:
        tries = range(min(100, 1 + _WORK // pairs))
        rows = min((_draw(sizes, Random(seed)) for seed in tries), key=len)
    return [
        {name: levels[level] for (name, levels), level in zip(factors.items(), row, strict=True)}
        for row in sorted(rows)
    ]


def _draw(sizes: list[int], random: Random) -> list[list[int]]:
    """Start each row from a pair not yet seen, and give each other factor its most useful level."""
    order = sorted(range(len(sizes)), key=lambda factor: -sizes[factor])
    pairs = [
        ((a, x), (b, y))
        for a, b in combinations(order, 2)
        for x, y in product(range(sizes[a]), range(sizes[b]))
    ]
    seen: set[tuple[Level, Level]] = set()
    rows = []
    for pair in pairs:
        if pair in seen:
            continue
        row = dict(pair)
        for factor in order:
            if factor not in row:
                _, _, row[factor] = min(
                    (sum((held, (factor, x)) in seen for held in row.items()), random.random(), x)
                    for x in range(sizes[factor])
                )
        seen.update(product(row.items(), row.items()))
        rows.append([row[factor] for factor in range(len(sizes))])
    return rows
