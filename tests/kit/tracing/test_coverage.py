import asyncio
from enum import Enum
from typing import Literal, TypedDict

import pytest
from langchain.agents import create_agent
from langchain_core.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command, Send, interrupt

from agent_testkit import ScriptedModel, call, trace
from agent_testkit.results.runs import GraphCoverage, PartCoverage
from agent_testkit.scripted import mistake
from agent_testkit.tracing.coverage import Meter, mermaid, percent_text, table


class State(TypedDict, total=False):
    go: object


def idle(state):
    return {}


def route(state):
    return state["go"]


def nodes(*names):
    graph = StateGraph(State)
    for name in names:
        graph.add_node(name, idle)
    return graph


def fork(ends=("b", END), router=route):
    graph = nodes("a", "b").add_edge(START, "a").add_edge("b", END)
    ends = list(ends) if isinstance(ends, tuple) else ends
    return graph.add_conditional_edges("a", router, ends).compile(name="fork")


@pytest.fixture
def results():
    meter = Meter()
    stop = meter.start()
    yield meter.tally.results
    stop()


@pytest.fixture
def missed(results):
    return lambda: [part.name for graph in results() for part in graph.parts if not part.hits]


@pytest.mark.parametrize(
    "run",
    [
        lambda graph, state: graph.invoke(state),
        lambda graph, state: graph.batch([state]),
        lambda graph, state: list(graph.stream(input=state)),
        lambda graph, state: list(graph.stream_events(state, version="v3")),
        lambda graph, state: asyncio.run(graph.ainvoke(state)),
        lambda graph, state: graph.with_config(run_name="other").invoke(state),
        trace,
    ],
    ids=["invoke", "batch", "stream", "events", "async", "with_config", "trace"],
)
@pytest.mark.filterwarnings("ignore:.*stream_events")
def test_copies_of_a_graph_add_up_however_they_run(missed, results, run):
    run(fork(), {"go": END})
    assert missed() == ["b", "b -> __end__", "a -> b"]
    run(fork(), {"go": "b"})
    assert missed() == []
    assert [node.hits for node in results()[0].nodes] == [2, 1]


def test_a_graph_that_never_runs_is_at_zero(results):
    fork()
    assert [graph.percent for graph in results()] == [0]


def test_two_answers_that_lead_to_one_node_are_two_branches(missed):
    fork({True: "b", False: "b"}, lambda state: state["go"]).invoke({"go": True})
    assert missed() == ["a -> b (False)"]


def test_an_enum_answer_counts_for_its_value(missed):
    class Way(str, Enum):  # noqa: UP042
        B = "b"

    fork(("b",)).invoke({"go": Way.B})
    assert missed() == []


def test_a_node_reached_another_way_does_not_cover_the_branch(missed):
    graph = nodes("a", "b").add_edge(START, "a").add_edge("a", "b")
    graph.add_conditional_edges("a", route, ["b", END]).compile().invoke({"go": END})
    assert missed() == ["a -> b"]


def test_a_router_at_the_start_with_sends_and_lists(missed):
    graph = nodes("a", "b", "c").add_conditional_edges(START, route, ["a", "b", "c"]).compile()
    graph.invoke({"go": [Send("a", {}), "b"]})
    assert missed() == ["c", "__start__ -> c"]


def test_a_router_without_targets_is_pointed_out(missed, results):
    graph = fork(None)
    assert "a -> ?" in missed()
    graph.invoke({"go": "b"})
    assert missed() == []
    assert "the router after a declares no targets" in table(results())[-1]


def test_command_goto(missed):
    def jump(state) -> Command[Literal["a", "b", "__end__"]]:
        return Command(goto=state["go"])

    graph = nodes("a", "b").add_node(jump).add_edge(START, "jump").compile()
    graph.invoke({"go": "a"})
    graph.invoke({"go": END})
    assert missed() == ["b", "jump -> b"]


def test_a_join_needs_all_of_its_sources(missed):
    graph = nodes("a", "b", "c").add_edge(START, "a").add_edge(["a", "b"], "c")
    graph.compile().invoke({})
    assert missed() == ["b", "c", "a -> c", "b -> c"]


def test_a_paused_node_has_not_taken_its_edge(missed):
    graph = StateGraph(State).add_node("a", lambda _: interrupt("?") and {})
    graph = graph.add_edge(START, "a").add_edge("a", END).compile(InMemorySaver())
    graph.invoke({}, {"configurable": {"thread_id": "1"}})
    assert missed() == ["a -> __end__"]
    graph.invoke(Command(resume="yes"), {"configurable": {"thread_id": "1"}})
    assert missed() == []


def test_a_subgraph_is_part_of_its_parent_also_when_tested_alone(missed, results):
    outer = StateGraph(State).add_node("sub", fork()).add_edge(START, "sub").compile(name="outer")
    outer.invoke({"go": "b"})
    assert missed() == ["sub/a -> sub/__end__"]
    fork().invoke({"go": END})
    assert [(graph.name, graph.percent) for graph in results()] == [("outer", 100)]


def test_a_hand_off_to_the_parent(missed):
    inner = StateGraph(State).add_node("x", lambda _: Command(goto="a", graph=Command.PARENT))
    graph = nodes("a").add_node("sub", inner.add_edge(START, "x").compile(), destinations=("a",))
    graph.add_edge(START, "sub").compile().invoke({})
    assert missed() == []


def one() -> int:
    """One."""
    return 1


def two() -> int:
    """Two."""
    return 2


def test_agents_with_other_tools_are_other_graphs(results):
    trace(create_agent(ScriptedModel([call("one"), "Done."]), [one, two], name="x"), "Go")
    create_agent(ScriptedModel(), [one], name="x")
    assert [graph.name for graph in results()] == ["x", "x #2"]
    hits = sorted([tool.hits for tool in graph.tools] for graph in results())
    assert hits == [[0], [1, 0]]


def test_a_plain_agent_can_reach_everything(missed):
    trace(create_agent(ScriptedModel([call("one"), "Done."]), [one]), "Go")
    assert missed() == []


def test_tools_that_are_plain_functions(missed):
    model = ScriptedModel([call("one")]).bind_tools([one, two])

    def step(state):
        reply = model.invoke(state["messages"])
        return {"messages": [reply, ToolMessage(one(), tool_call_id=reply.tool_calls[0]["id"])]}

    trace(StateGraph(MessagesState).add_node(step).add_edge(START, "step").compile(), "Go")
    assert missed() == ["two"]


def test_almost_everything_is_not_100_percent():
    assert percent_text(99.99) == "99.9%"


def test_names_stay_text_in_mermaid():
    graph = GraphCoverage(name="g", nodes=[PartCoverage(name='a"]\n<b>`%%')])
    assert 'g0n0["a#34;#93;#10;#60;b#62;#96;#37;#37; (missed)"]:::missed' in mermaid([graph])


@pytest.mark.parametrize(
    ("name", "shown"), [("direction LR", "direction#32;LR"), ("fa:fa-user", "fa#58;fa-user")]
)
def test_a_name_is_no_mermaid_statement_or_icon(name, shown):
    assert f'subgraph g0["{shown}: ' in mermaid([GraphCoverage(name=name)])


def test_a_tool_whose_arguments_were_refused_is_not_covered(missed):
    def double(number: int) -> int:
        """Double it."""
        return 2 * number

    trace(create_agent(ScriptedModel([mistake("double", number="x"), "No."]), [double]), "Go")
    assert missed() == ["double"]


PROJECT = """
import pytest
from langgraph.graph import END, START, StateGraph

builder = StateGraph(dict).add_node("a", lambda s: s).add_node("b", lambda s: s)
builder.add_edge(START, "a").add_conditional_edges("a", lambda s: s["go"], {"yes": "b", "no": END})
graph = builder.compile(name="fork")

@pytest.mark.parametrize("go", ["yes", "no"])
def test_way(go):
    graph.invoke({"go": go})
"""


def test_the_plugin_names_misses_draws_them_and_fails(pytester):
    pytester.makepyfile(PROJECT)
    options = ["--agent-cov-fail-under=61", "--agent-cov-mermaid=out/graph.md"]
    result = pytester.runpytest_subprocess("-k", "no", *options)
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    result.stdout.fnmatch_lines(
        [
            "fork * 1/2 * 2/3 * 0/0 * 60%",
            "  missed node: b",
            "  missed edge: a -> b (yes)",
            "FAIL: agent coverage of 60% is under the required 61%",
        ]
    )
    drawing = (pytester.path / "out/graph.md").read_text()
    assert drawing.startswith("```mermaid\nflowchart TD")
    assert 'g0n0 -.->|"yes (missed)"| g0n1' in drawing
    assert "linkStyle 2 " in drawing


def test_workers_are_merged(pytester):
    pytester.makepyfile(PROJECT)
    result = pytester.runpytest_subprocess("-v", "-n2", "--agent-cov-fail-under=100")
    assert result.ret == pytest.ExitCode.OK
    result.stdout.fnmatch_lines_random(["*gw0*PASSED*", "*gw1*PASSED*", "fork * 100%"])


def test_a_threshold_with_no_graph_fails(pytester):
    pytester.makepyfile("def test_nothing(): pass")
    result = pytester.runpytest("--agent-cov-fail-under=1")
    assert result.ret == pytest.ExitCode.TESTS_FAILED
    result.stdout.fnmatch_lines(["No LangGraph graph was built or run."])


@pytest.mark.parametrize("threshold", ["nan", "101", "most"])
def test_a_threshold_must_be_a_percentage(pytester, threshold):
    result = pytester.runpytest(f"--agent-cov-fail-under={threshold}")
    result.stderr.fnmatch_lines(["*is not a number from 0 to 100"])
