import asyncio
import logging
import operator
import threading
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, ToolRetryMiddleware
from langchain_core.callbacks import UsageMetadataCallbackHandler
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.func import entrypoint, task
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import InjectedState, ToolNode, ToolRuntime, create_react_agent
from langgraph.types import Command, Send, interrupt
from pydantic import BaseModel

from agent_testkit import ScriptedModel, atrace, call, events, trace
from agent_testkit.results.runs import Transcript
from agent_testkit.scripted import malformed, mistake

THREAD = {"configurable": {"thread_id": "1"}}


@tool
def echo(text: str = "") -> str:
    """Say it back."""
    return text


@tool
def crash() -> str:
    """Fail."""
    raise OSError("disk on fire")


@tool
def ask(question: str) -> str:
    """Ask the user."""
    return interrupt(question)


def chain(state=MessagesState, checkpointer=None, **nodes):
    graph = StateGraph(state).add_sequence(list(nodes.items()))
    return graph.add_edge(START, next(iter(nodes))).compile(checkpointer)


def speaks(*turns, tools=(echo, crash, ask)):
    model = ScriptedModel(turns).bind_tools(tools)
    return lambda state: {"messages": [model.invoke(state["messages"])]}


def idle(state):
    return {}


@pytest.fixture(params=["sync", "async", "stream", "async stream"])
def run_it(request):
    def run_it(*args, **options):
        options["stream"] = "stream" in request.param
        if "async" in request.param:
            return asyncio.run(atrace(*args, **options))
        return trace(*args, **options)

    return run_it


def test_an_agent(run_it):
    model = ScriptedModel([[call("echo", text="a"), call("echo", text="b")], "Done."])
    run = run_it(create_agent(model, [echo]), "Go")
    assert [(each.args, each.result, each.error) for each in run.tool_calls] == [
        ({"text": "a"}, "a", None),
        ({"text": "b"}, "b", None),
    ]
    run.assert_tools(call("echo", text="b"), call("echo", text="a"))
    run.assert_no_errors()
    assert (run.text, run.status, len(run.state["messages"])) == ("Done.", "finished", 5)
    assert [each.node for each in run.model_calls] == ["model", "model"]
    used = [m.usage_metadata["total_tokens"] for m in run.messages if m.type == "ai"]
    assert run.usage.total_tokens == sum(used)


def test_runnables_that_are_no_graph(run_it):
    prompt = ChatPromptTemplate([("placeholder", "{messages}")])
    assert run_it(ScriptedModel(["a b"]), "Hi").text == "a b"
    assert run_it(ScriptedModel(["a b"]) | StrOutputParser() | str.upper, "Hi").text == "A B"
    assert run_it(prompt | ScriptedModel([lambda sent: sent[0].text]), "Hi").text == "Hi"
    run_it(ScriptedModel([call("echo")]).bind_tools([echo]), "Hi").assert_tools("echo")


def test_a_wrapped_graph_still_takes_a_string(run_it):
    assert run_it(chain(a=speaks("Hello")).with_retry(), "Hi").text == "Hello"
    assert trace(chain(a=speaks("Hello")) | (lambda s: s["messages"][-1]), "Hi").text == "Hello"


def test_the_functional_api():
    @task
    def shout(text):
        return echo.invoke(text.upper())

    @entrypoint()
    def main(text):
        return shout(text).result()

    run = trace(main, "hi")
    assert (run.text, run.nodes) == ("HI", ["main", "main/shout"])
    run.assert_tools("echo")


def test_a_pydantic_state_with_plain_messages():
    class State(BaseModel):
        messages: Annotated[list, operator.add]

    assert trace(chain(State, a=lambda s: {"messages": [("ai", "Hello")]}), "Hi").text == "Hello"


def test_wrong_arguments_are_explained():
    class State(TypedDict):
        topic: str

    with pytest.raises(TypeError, match="Pass a dict with its keys: topic"):
        trace(chain(State, a=idle), "Hi")
    with pytest.raises(TypeError, match="compile"):
        trace(StateGraph(State), {})


def test_subgraphs(run_it):
    inner = create_agent(ScriptedModel([call("echo"), "Done."]), [echo])
    run = run_it(chain(plan=idle, work=inner), "Go")
    assert run.nodes == ["plan", "work", "work/model", "work/tools", "work/model"]
    run.assert_path("plan", "work")
    run.assert_path("plan", "work/tools", allow_extra=True)
    run.assert_tools("echo")


def test_an_agent_inside_a_tool(run_it):
    inner = create_agent(ScriptedModel([call("echo"), "Inner."]), [echo])

    @tool
    def delegate() -> str:
        """Ask another agent."""
        return inner.invoke({"messages": "Go"})["messages"][-1].text

    model = ScriptedModel([call("delegate"), call("echo", text="last"), "Outer."])
    run = run_it(create_agent(model, [delegate, echo]), "Go")
    assert [each.name for each in run.tool_calls] == ["delegate", "echo", "echo"]
    assert (run.tool_calls[2].result, run.text, len(run.model_calls)) == ("last", "Outer.", 5)


@pytest.mark.parametrize("first", ["a", "b"])
def test_parallel_branches_have_no_order_but_each_keeps_its_own(first):
    done = threading.Event()

    def branch(name):
        def node(state):
            assert name == first or done.wait(10)
            echo.invoke({"text": f"{name}1"})
            echo.invoke({"text": f"{name}2"})
            done.set()

        return node

    graph = StateGraph(MessagesState).add_node("a", branch("a")).add_node("b", branch("b"))
    graph.add_node("join", idle).add_edge(START, "a").add_edge(START, "b")
    run = trace(graph.add_edge(["a", "b"], "join").compile(), "Go")
    a1, a2, b1, b2 = (call("echo", text=text) for text in ["a1", "a2", "b1", "b2"])
    assert [each.result for each in run.tool_calls] == ["a1", "a2", "b1", "b2"]
    run.assert_tools(b1, a1, b2, a2)
    run.assert_path("b", "a", "join")
    with pytest.raises(AssertionError):
        run.assert_tools(a2, a1, b1, b2)
    with pytest.raises(AssertionError, match="came earlier"):
        run.assert_path("a", "join", "b")


def test_a_fan_out_is_listed_in_the_order_sent(run_it):
    graph = StateGraph(MessagesState).add_node("work", lambda n: echo.invoke({"text": n}) and {})
    graph.add_conditional_edges(START, lambda _: [Send("work", str(n)) for n in range(12)])
    run = run_it(graph.compile(), "Go")
    assert [each.result for each in run.tool_calls] == [str(n) for n in range(12)]
    assert run.nodes == ["work"] * 12


@pytest.mark.parametrize("handled", [True, False])
def test_a_tool_error_shows_whether_or_not_it_is_handled(run_it, handled):
    graph = chain(model=speaks(call("crash")), tools=ToolNode([crash], handle_tool_errors=handled))
    run = run_it(graph, "Go", raises=False)
    assert run.tool_calls[0].error == "OSError: disk on fire"
    assert run.status == ("finished" if handled else "error")
    with pytest.raises(AssertionError, match="disk on fire"):
        run.assert_no_errors()


def test_listeners_hear_of_a_run_that_raises():
    heard = []
    with events.runs.listen(heard.append), pytest.raises(OSError, match="on fire"):
        trace(chain(model=speaks(call("crash")), tools=ToolNode([crash])), "Go")
    assert [message.role for message in heard[0].transcript().messages] == ["user", "assistant"]
    assert heard[0].transcript().error == "OSError: disk on fire"


def test_calls_that_never_reach_a_tool():
    turn = [mistake("nope"), mistake("echo", text=1), malformed("echo")]
    run = trace(chain(model=speaks(turn), tools=ToolNode([echo])), "Go")
    assert [each.status for each in run.tool_calls] == ["error"] * 3
    assert "not a valid tool" in run.tool_calls[0].error
    with pytest.raises(AssertionError, match="echo was never answered"):
        trace(chain(model=speaks(call("echo"))), "Go").assert_no_errors()


@pytest.mark.parametrize(
    "execute",
    [
        lambda args: echo.invoke(args),
        lambda args: echo.invoke(args, {"callbacks": []}),
        lambda args: args["text"],
    ],
    ids=["without id", "own callbacks", "plain function"],
)
def test_a_home_made_tool_node_counts_each_call_once(execute):
    def tools(state):
        calls = state["messages"][-1].tool_calls
        return {"messages": [ToolMessage(execute(c["args"]), tool_call_id=c["id"]) for c in calls]}

    run = trace(chain(model=speaks([call("echo", text="a")] * 2), tools=tools), "Go")
    assert [(each.result, each.status) for each in run.tool_calls] == [("a", "ok")] * 2


def test_a_result_given_as_a_dict_answers_the_call():
    def tools(state):
        call_id = state["messages"][-1].tool_calls[0]["id"]
        result = {"role": "tool", "content": "a", "tool_call_id": call_id}
        return Command(update={"messages": [result]})

    graph = chain(model=speaks(call("echo")), tools=tools, later=lambda _: 1 / 0)
    assert trace(graph, "Go", raises=False).tool_calls[0].result == "a"


def test_a_tool_called_with_other_callbacks_is_still_seen(run_it):
    graph = chain(a=lambda state: echo.invoke({"text": "a"}, {"callbacks": []}) and {})
    run_it(graph, "Go").assert_tools("echo")


def test_the_callers_callbacks_still_run():
    given, built_in = UsageMetadataCallbackHandler(), UsageMetadataCallbackHandler()
    trace(chain(a=speaks("Hello")).with_config(callbacks=[built_in]), "Hi", {"callbacks": [given]})
    assert list(given.usage_metadata) == list(built_in.usage_metadata) == ["scripted"]


def test_injected_arguments_are_not_listed():
    @tool
    def peek(key: str, state: Annotated[dict, InjectedState], runtime: ToolRuntime) -> str:
        """Look at the state."""
        return key

    run = trace(create_agent(ScriptedModel([call("peek", key="k"), "Done."]), [peek]), "Go")
    assert run.tool_calls[0].args == {"key": "k"}


def test_a_provider_that_reuses_one_id():
    def turn(text):
        return AIMessage("", tool_calls=[{"name": "echo", "args": {"text": text}, "id": "0"}])

    tools = ToolNode([echo])
    run = trace(chain(a=speaks(turn("x")), b=tools, c=speaks(turn("y")), d=tools), "Go")
    assert [each.result for each in run.tool_calls] == ["x", "y"]
    asked = [c.args for message in run.transcript().messages for c in message.tool_calls]
    assert asked == [{"text": "x"}, {"text": "y"}]


def test_a_retried_tool_is_one_call():
    retry = ToolRetryMiddleware(max_retries=2, initial_delay=0)
    agent = create_agent(ScriptedModel([call("crash"), "Sorry."]), [crash], middleware=[retry])
    assert [each.attempts for each in trace(agent, "Go").tool_calls] == [3]


def test_structured_output_is_no_tool_call(run_it):
    class Verdict(BaseModel):
        good: bool

    run_it(ScriptedModel([{"good": True}]).with_structured_output(Verdict), "Hi").assert_no_tools()


def test_parallel_interrupts_and_resuming(run_it, caplog):
    model = ScriptedModel(
        [["Asking.", call("ask", question="a"), call("ask", question="b")], "Ok."]
    )
    agent = create_agent(model, [ask], checkpointer=InMemorySaver())
    paused = run_it(agent, "Go", THREAD)
    assert paused.status == "interrupted"
    assert sorted(each.value for each in paused.interrupts) == ["a", "b"]
    assert [each.status for each in paused.tool_calls] == ["interrupted"] * 2
    paused.assert_no_errors()

    answers = {each.id: each.value.upper() for each in paused.interrupts}
    resumed = run_it(agent, Command(resume=answers), THREAD)
    assert {c.args["question"]: c.result for c in resumed.tool_calls} == {"a": "A", "b": "B"}
    resumed.assert_tools(call("ask", question="b"), call("ask", question="a"))
    assert (resumed.status, resumed.interrupts, resumed.text) == ("finished", [], "Ok.")
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_a_pause_in_a_subgraph_counts_once(run_it):
    graph = chain(checkpointer=InMemorySaver(), outer=chain(inner=lambda _: interrupt("Sure?")))
    assert [each.value for each in run_it(graph, "Go", THREAD).interrupts] == ["Sure?"]


def test_a_breakpoint_is_a_pause_and_has_no_stale_answer():
    graph = chain(checkpointer=InMemorySaver(), a=speaks("First."))
    trace(graph, "Go", THREAD)
    run = trace(graph, "Again", THREAD, interrupt_before=["a"])
    assert (run.status, run.text, run.nodes) == ("interrupted", "", [])


def test_a_reviewers_edit_shows_the_arguments_that_ran():
    review = HumanInTheLoopMiddleware({"echo": True})
    model = ScriptedModel([call("echo", text="rude"), "Sent."])
    agent = create_agent(model, [echo], middleware=[review], checkpointer=InMemorySaver())
    assert trace(agent, "Go", THREAD).tool_calls[0].attempts == 0
    edit = {"type": "edit", "edited_action": {"name": "echo", "args": {"text": "kind"}}}
    run = trace(agent, Command(resume={"decisions": [edit]}), THREAD)
    run.assert_tools(call("echo", text="kind"))


def test_a_hand_off_is_no_error(run_it):
    @tool
    def transfer() -> Command:
        """Hand over."""
        return Command(goto="expert", graph=Command.PARENT)

    graph = StateGraph(MessagesState).add_node("expert", speaks("Here."))
    graph.add_node("desk", create_agent(ScriptedModel([call("transfer")]), [transfer]))
    run = run_it(graph.add_edge(START, "desk").compile(), "Go")
    assert run.tool_calls[0].status == "handed_off"
    run.assert_path("desk", "expert")
    run.assert_no_errors()


def test_each_turn_of_a_thread_has_only_its_own_steps():
    model = ScriptedModel([call("echo"), "One.", "Two."])
    agent = create_agent(model, [echo], checkpointer=InMemorySaver())
    trace(agent, "Go", THREAD)
    run = trace(agent, "More", THREAD)
    run.assert_no_tools()
    assert (len(run.model_calls), len(run.messages)) == (1, 6)


@pytest.mark.filterwarnings("ignore:create_react_agent")
@pytest.mark.parametrize("create", [create_agent, create_react_agent])
def test_an_endless_loop_is_out_of_steps(create):
    agent = create(ScriptedModel(then=call("echo")), [echo])
    run = trace(agent, "Go", {"recursion_limit": 6}, raises=False)
    assert run.status == "out_of_steps"
    with pytest.raises(AssertionError, match="out_of_steps"):
        run.assert_no_errors()


def test_concurrent_traces_do_not_mix():
    async def main():
        scripts = [ScriptedModel([call("echo", text=text), text]) for text in "abc"]
        return await asyncio.gather(*(atrace(create_agent(m, [echo]), "Go") for m in scripts))

    results = [[each.result for each in run.tool_calls] for run in asyncio.run(main())]
    assert results == [["a"], ["b"], ["c"]]


def test_an_outer_trace_sees_what_an_inner_one_does():
    inner = chain(a=speaks(call("echo")), b=ToolNode([echo]))
    trace(RunnableLambda(lambda text: trace(inner, text).text), "Go").assert_tools("echo")


def test_a_run_prints_as_the_script_that_repeats_it():
    turns = [["Wait.", call("echo", text="a")], "Done."]
    run = trace(create_agent(ScriptedModel(turns), [echo]), "Go")
    assert eval(run.as_script(), {"ScriptedModel": list, "call": call}) == turns


def test_any_transcript_can_be_saved():
    @tool
    def odd(value: object) -> object:
        """Return what JSON cannot hold."""
        return {(1, 2): object(), "text": "\ud800"}

    model = ScriptedModel([call("echo", text="a"), "Done."])
    agent = create_agent(model, [echo], system_prompt="Be brief.")
    run = trace(chain(a=lambda _: odd.invoke({"value": object()}) and {}, b=agent), "Go \ud800")
    saved = Transcript.model_validate_json(run.transcript().model_dump_json())
    assert [m.role for m in saved.messages] == ["system", "user", "assistant", "tool", "assistant"]
    assert [(each.name, each.turn) for each in saved.tool_calls] == [("odd", 0), ("echo", 1)]
    assert saved.input_tokens == run.usage.input_tokens


def test_a_call_that_the_agent_runs_twice_is_listed_twice(run_it):
    def answer_twice(state):
        asked = state["messages"][-1].tool_calls[0]
        echo.invoke(asked)
        return {"messages": [echo.invoke(asked)]}

    run = run_it(chain(model=speaks(call("echo", text="a")), tools=answer_twice), "Go")
    run.assert_tools(call("echo", text="a"), call("echo", text="a"))
    run.assert_no_errors()


def test_a_node_that_starts_over_after_a_pause_only_adds_an_attempt():
    def tools(state):
        asked = state["messages"][-1].tool_calls
        return {"messages": [echo.invoke(asked[0]), ask.invoke(asked[1])]}

    model = speaks([call("echo"), call("ask", question="?")])
    graph = chain(checkpointer=InMemorySaver(), model=model, tools=tools)
    assert [each.attempts for each in trace(graph, "Go", THREAD, resume="Yes").tool_calls] == [2, 2]


def test_a_tool_that_the_provider_ran_is_listed():
    content = [
        {"type": "server_tool_use", "name": "web_search", "id": "1", "input": {"query": "a"}},
        {"type": "web_search_tool_result", "tool_use_id": "1", "content": []},
        {"type": "text", "text": "Nothing."},
    ]
    reply = AIMessage(content, response_metadata={"model_provider": "anthropic"})
    run = trace(ScriptedModel([reply]), "Go")
    run.assert_tools(call("web_search", query="a"))
    run.assert_no_errors()


def test_a_ban_covers_defaults_and_refuses_an_argument_that_the_tool_lacks():
    run = trace(create_agent(ScriptedModel([call("echo"), "Done."]), [echo]), "Go")
    run.assert_no_tools(call("echo", text="a"), call("unbound", x=1))
    with pytest.raises(AssertionError, match="should not have been called"):
        run.assert_no_tools(call("echo", text=""))
    with pytest.raises(TypeError, match="echo takes text, not txet"):
        run.assert_no_tools(call("echo", txet=""))


def test_a_stream_without_chunks_still_gives_the_state():
    run = trace(chain(model=speaks("Hello.")), "Go", stream="custom")
    assert (run.chunks, run.state["messages"][-1].text) == ([], "Hello.")
