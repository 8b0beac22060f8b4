from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from agent_testkit.report.graph_layout import NODE_HEIGHT, lay_out

NODES = ["__start__", "a", "plan the work", "调用工具", "tools", "__end__"]
edges = st.lists(st.tuples(st.sampled_from(NODES), st.sampled_from(NODES)), unique=True)


def touches(box, x, y):
    return abs(x - box.x) <= box.width / 2 and abs(y - box.y) <= NODE_HEIGHT / 2


@given(edges)
def test_nodes_are_in_the_picture_and_apart(edges):
    layout = lay_out(NODES, edges)
    for box in layout.boxes.values():
        assert box.width / 2 <= box.x <= layout.width - box.width / 2
        assert 0 < box.y < layout.height
    for a, b in combinations(layout.boxes.values(), 2):
        assert a.y != b.y or abs(a.x - b.x) > (a.width + b.width) / 2


@given(edges)
def test_an_edge_joins_its_nodes_and_passes_under_none(edges):
    layout = lay_out(NODES, edges)
    for source, target in edges:
        if source != target:
            first, *inner, last = layout.routes[source, target]
            assert touches(layout.boxes[source], *first)
            assert touches(layout.boxes[target], *last)
            assert not any(touches(box, *at) for box in layout.boxes.values() for at in inner)


def test_a_loop_runs_down_from_the_start_and_back_by_another_way():
    layout = lay_out(
        ["s", "tools", "agent"], [("tools", "agent"), ("agent", "tools"), ("s", "agent")]
    )
    assert layout.boxes["s"].y < layout.boxes["agent"].y < layout.boxes["tools"].y
    assert layout.routes["agent", "tools"][1] != layout.routes["tools", "agent"][1]


def test_a_long_chain_needs_no_recursion():
    nodes = [str(number) for number in range(2000)]
    layout = lay_out(nodes, [(str(number), str(number + 1)) for number in range(1999)])
    assert len({box.y for box in layout.boxes.values()}) == 2000
