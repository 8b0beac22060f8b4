"""What a hostile model can do, planned before its tools are known."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from hypothesis import strategies as st

CALLS = ("valid", "invalid", "unknown", "malformed")
MOVES = (*CALLS, "parallel", "empty", "loop")
DONE = "Done."
_TEXTS = (DONE, "日本語 👩‍👧\0", '{"unfinished": ', "word " * 5000)


@dataclass(frozen=True)
class Ask:
    """A tool call. The numbers pick from whichever tools are bound, and from their edge cases."""

    kind: str
    tool: int = 0
    case: int = 0


@dataclass(frozen=True)
class Reply:
    asks: tuple[Ask, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Plan:
    """After its replies the model tries to finish, or, if `endless`, repeats the last one."""

    replies: tuple[Reply, ...] = ()
    endless: bool = False

    def reply(self, index: int) -> Reply:
        if index < len(self.replies) or self.endless:
            return self.replies[min(index, len(self.replies) - 1)]
        return Reply(text=DONE)


@dataclass(frozen=True)
class Opening:
    """The replies that lead to a model call with these many tools, or to a `structured` one."""

    replies: tuple[Reply, ...]
    tools: int
    structured: bool

    def before(self, plans: Iterable[Plan]) -> Iterator[Plan]:
        return (Plan(self.replies + plan.replies, plan.endless) for plan in plans)


def plans(moves: Collection[str]) -> st.SearchStrategy[Plan]:
    reply = st.builds(Reply, text=st.sampled_from(_texts(moves)))
    if kinds := [kind for kind in CALLS if kind in moves]:
        # Mostly valid calls, so that a run gets far enough for a mistake to matter.
        kind = st.sampled_from([kinds[0]] * 3 + kinds)
        ask = st.builds(Ask, kind, st.integers(0, 63), st.just(0) | st.integers(0, 999))
        asks = st.lists(ask, min_size=1, max_size=3 if "parallel" in moves else 1).map(tuple)
        calling = st.builds(Reply, asks, st.sampled_from(["", "Let me check."]))
        endless = st.sampled_from([False] * 9 + ["loop" in moves])
        return st.builds(
            lambda first, last, loops: Plan((*first, last), loops),
            st.lists(calling, max_size=5),
            reply | calling,
            endless,
        )
    return reply.map(lambda only: Plan((only,)))


def basic_plans(moves: Collection[str], tools: int) -> Iterator[Plan]:
    """Each move on its own."""
    yield from (Plan((Reply(text=text),)) for text in _texts(moves))
    kinds = [kind for kind in CALLS if kind in moves] if tools else []
    for kind in kinds:
        ask = Ask(kind)
        yield Plan((Reply((ask,)),))
        yield Plan((Reply((ask,), "Let me check."),))
        if "empty" in moves:
            yield Plan((Reply((ask,)), Reply()))
        if "parallel" in moves:
            yield Plan((Reply((ask, ask)),))
            yield Plan((Reply((Ask(kinds[0], 1), ask)),))
        if "loop" in moves:
            yield Plan((Reply((ask,)),), endless=True)


def edge_plans(moves: Collection[str], opening: Opening) -> Iterator[Plan]:
    """Every tool's edge cases, several to a run. A structured answer is asked for only once."""
    firsts = range(0, 1000, 1 if opening.structured else 4)
    for first, kind, tool in product(firsts, ("valid", "invalid"), range(opening.tools)):
        if kind in moves and (kind == "valid" or not first):
            yield Plan(tuple(Reply((Ask(kind, tool, first + n),)) for n in range(4)))


def shorter_plans(plan: Plan) -> Iterator[Plan]:
    for index, reply in enumerate(plan.replies):
        before, after = plan.replies[:index], plan.replies[index + 1 :]
        if before or after:
            yield Plan(before + after, plan.endless)
        if len(reply.asks) > 1 or (reply.asks and reply.text):
            yield from (Plan((*before, Reply((ask,)), *after), plan.endless) for ask in reply.asks)


def _texts(moves: Collection[str]) -> tuple[str, ...]:
    return (_TEXTS[0], "", " \n", *_TEXTS[1:]) if "empty" in moves else _TEXTS
