"""Which steps of a run came before which, whatever the threads happened to do.

A position has one `(turn, lane)` pair for each level of nesting. Steps of one turn in different
lanes ran side by side, and have no order. Sorting by position gives the same list in every run.
"""

from collections.abc import Sequence

Position = tuple[tuple[int, str], ...]


def precedes(first: Position, second: Position) -> bool:
    """Whether `first` had to start before `second`."""
    for (turn, lane), (other_turn, other_lane) in zip(first, second, strict=False):
        if turn != other_turn:
            return turn < other_turn
        if lane != other_lane:
            return False
    return len(first) < len(second)


def stages(positions: Sequence[Position]) -> list[list[int]]:
    """Group the indexes of sorted positions, so that each group wholly precedes the next."""
    groups: list[list[int]] = []
    for index, position in enumerate(positions):
        merged = [index]
        while groups and not precedes(positions[groups[-1][0]], position):
            earlier = groups.pop()
            earlier.extend(merged)
            merged = earlier
        groups.append(merged)
    return groups
