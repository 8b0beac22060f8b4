from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st
from langchain_core.messages import HumanMessage

from sample_agent import AgentState, create_initial_state, merge_lists

lists = st.lists(st.integers())
maybe_lists = st.none() | lists


def test_merging_keeps_order_and_duplicates():
    assert merge_lists([1, 2], [2, 3]) == [1, 2, 2, 3]


def test_merging_nothing_gives_a_list():
    assert merge_lists(None, None) == []


@given(lists, st.sampled_from([None, []]))
def test_nothing_is_the_identity(items, nothing):
    assert merge_lists(items, nothing) == items == merge_lists(nothing, items)


@given(maybe_lists, maybe_lists, maybe_lists)
def test_merging_is_associative(a, b, c):
    assert merge_lists(merge_lists(a, b), c) == merge_lists(a, merge_lists(b, c))


@given(maybe_lists, maybe_lists)
def test_the_inputs_are_neither_changed_nor_shared(left, right):
    before = deepcopy((left, right))
    merge_lists(left, right).append(0)
    assert (left, right) == before


def test_the_initial_state_holds_only_the_task():
    state = create_initial_state("Do it")
    assert state.keys() == AgentState.__annotations__.keys()
    assert state.pop("messages") == [HumanMessage("Do it")]
    assert not any(state.values())


def test_initial_states_share_nothing():
    create_initial_state("a")["tool_calls"].append("call")
    assert create_initial_state("b")["tool_calls"] == []
