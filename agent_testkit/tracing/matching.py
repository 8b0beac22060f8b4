"""Pair what was expected with what happened. Pure functions over plain values."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from agent_testkit.tracing.order import Position, precedes, stages

MAX_TRIES = 20_000
"""Interleavings to try where parallel branches have several steps each."""


@dataclass(frozen=True)
class Pairing:
    """`pairs` maps an expectation's index to a step's. `gave_up` means that more might pair."""

    pairs: dict[int, int]
    gave_up: bool = False


def pair(
    expectations: int,
    positions: Sequence[Position],
    fits: Callable[[int, int], bool],
    *,
    ordered: bool,
) -> Pairing:
    """Give each expectation a step of its own, whenever that can be done.

    In order, this pairs the longest possible run of leading expectations. Taking as many as
    possible from each stage is safe, since it only leaves the later stages less to do.
    """
    if not ordered:
        steps = range(len(positions))
        return Pairing(_assign(range(expectations), steps, fits, stop_at_gap=False))
    pairs: dict[int, int] = {}
    gave_up = False
    for stage in stages(positions):
        found = _assign(range(len(pairs), expectations), stage, fits, stop_at_gap=True)
        if not _in_order(found, positions):
            interleaved = _interleave(sorted(found), stage, positions, fits)
            found, gave_up = interleaved.pairs, gave_up or interleaved.gave_up
        pairs |= found
    return Pairing(pairs, gave_up and len(pairs) < expectations)


def _assign(
    expectations: Iterable[int],
    steps: Sequence[int],
    fits: Callable[[int, int], bool],
    *,
    stop_at_gap: bool,
) -> dict[int, int]:
    """A maximum bipartite matching: a loose expectation yields its step to a stricter one."""
    step_of: dict[int, int] = {}
    owner: dict[int, int] = {}
    free = dict.fromkeys(steps)
    for newcomer in expectations:
        wanted_by: dict[int, int] = {}
        queue = deque([newcomer])
        step = None
        while queue and step is None:
            asking = queue.popleft()
            step = next((each for each in free if fits(asking, each)), None)
            if step is not None:
                wanted_by[step] = asking
                del free[step]
                break
            for taken in owner:
                if taken not in wanted_by and fits(asking, taken):
                    wanted_by[taken] = asking
                    queue.append(owner[taken])
        if step is None and stop_at_gap:
            break
        while step is not None:
            mover = owner[step] = wanted_by[step]
            step_of[mover], step = step, step_of.get(mover)
    return step_of


def _in_order(pairs: dict[int, int], positions: Sequence[Position]) -> bool:
    steps = [step for _, step in sorted(pairs.items())]
    return not any(
        later < step and precedes(positions[later], positions[step])
        for index, step in enumerate(steps)
        for later in steps[index + 1 :]
    )


def _interleave(
    expectations: list[int],
    stage: list[int],
    positions: Sequence[Position],
    fits: Callable[[int, int], bool],
) -> Pairing:
    """Search, depth first, the ways to draw the expectations from parallel branches."""
    spent = {
        step: {step, *(other for other in stage if precedes(positions[other], positions[step]))}
        for step in stage
    }
    best: tuple[int, ...] = ()
    stack = [(best, frozenset(stage))]
    seen: set[tuple[int, frozenset[int]]] = set()
    while stack and len(best) < len(expectations) and len(seen) < MAX_TRIES:
        chosen, left = stack.pop()
        if (len(chosen), left) in seen:
            continue
        seen.add((len(chosen), left))
        best = max(best, chosen, key=len)
        if len(chosen) < len(expectations):
            options = [step for step in left if fits(expectations[len(chosen)], step)]
            # The step that skips the fewest others goes on top.
            options.sort(key=lambda step: (len(spent[step] & left), step), reverse=True)
            stack += [((*chosen, step), left - spent[step]) for step in options]
    gave_up = bool(stack) and len(best) < len(expectations)
    return Pairing(dict(zip(expectations, best, strict=False)), gave_up)
