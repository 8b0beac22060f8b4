import json
from functools import partial
from typing import Literal

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware, ModelCallLimitMiddleware
from langchain.agents.structured_output import ProviderStrategy, ToolStrategy
from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import BaseTool, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.graph import MessagesState, StateGraph
from pydantic import BaseModel

from agent_testkit import ScriptedModel, call, events
from agent_testkit.fuzz import FuzzFailure, fuzz_agent
from tests.kit.fuzz.planted_agents import BUGS, build, lookup

UNSHRUNK = settings(max_examples=30, phases=[Phase.generate])


def failure(*args, **options):
    with pytest.raises(FuzzFailure) as caught:
        fuzz_agent(*args, **options)
    return caught.value


def stock(model, tools=(lookup,), middleware=(), **options):
    limit = ModelCallLimitMiddleware(run_limit=4)
    return create_agent(model, list(tools), middleware=[limit, *middleware], **options)


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_found(bug):
    found = failure(partial(build, bug=bug), settings=UNSHRUNK, max_model_calls=10)
    assert found.kind in ("crash", "no cap", "bad history")


@pytest.mark.parametrize("options", [{}, {"asynchronous": True}, {"stream": True}])
def test_the_sound_twin_passes_and_stays_out_of_the_report(options):
    checked, announced = [], []
    with events.runs.listen(announced.append):
        fuzz_agent(build, check=checked.append, max_examples=10, **options)
    assert (len(checked) >= 20, announced) == (True, [])


def test_a_failure_is_shrunk_to_one_turn():
    found = failure(partial(build, bug="unknown_tool"))
    script = "ScriptedModel([\n    mistake('lookup_that_does_not_exist'),\n], then='Done.')"
    assert found.example == script
    assert isinstance(found.__cause__, KeyError)


@pytest.mark.parametrize("bug", ["first_call_only", "no_cap", "ignores_malformed_calls"])
def test_the_printed_test_fails_until_the_bug_is_fixed(bug):
    def test_agent(bug):
        fuzz_agent(partial(build, bug=bug), settings=UNSHRUNK, max_model_calls=12)

    with pytest.raises(FuzzFailure) as caught:
        test_agent(bug)
    pasted = dict(globals())
    exec(str(caught.value).split("paste:\n")[1], pasted)
    [name] = [name for name in pasted if name.endswith("_regression")]
    with pytest.raises(FuzzFailure) as again:
        pasted[name](bug)
    assert again.value.kind == caught.value.kind
    pasted[name](None)


def test_an_invariant_is_checked():
    found = failure(build, check=lambda run: run.assert_no_tools("split_bill"))
    assert "call('split_bill'" in found.example


def test_fields_choose_the_arguments():
    cities = set()

    def note(run):
        cities.update(each.args["city"] for each in run.tool_calls if each.name == "lookup")

    mistakes = ["invalid", "malformed"]
    fuzz_agent(
        build, fields={"city": st.just("Oslo")}, without=mistakes, check=note, max_examples=5
    )
    assert cities == {"Oslo"}


def test_a_step_limit_can_be_expected():
    options = {"config": {"recursion_limit": 8}, "settings": UNSHRUNK}
    assert "GraphRecursionError" in str(failure(partial(build, bug="no_cap"), **options))
    fuzz_agent(partial(build, bug="no_cap"), raises=GraphRecursionError, **options)


def test_the_guard_covers_the_agents_tools(tmp_path):
    @tool(description="-")
    def save():
        (tmp_path / "new").touch()

    found = failure(partial(stock, tools=[save]), without="malformed", settings=UNSHRUNK)
    assert (found.kind, list(tmp_path.iterdir())) == ("side effect", [])


def test_a_tool_that_hangs_in_a_worker_thread_is_a_finding():
    @tool(description="-")
    def spin():
        while True:
            sum(range(100))

    only = ScriptedModel([[call("spin"), call("spin")]])
    assert failure(partial(stock, tools=[spin]), only=only, timeout=0.5).kind == "hang"


def test_async_only_tools_are_run_async():
    @tool(description="-")
    async def broken():
        raise KeyError("reached")

    found = failure(partial(stock, tools=[broken]), without="malformed", settings=UNSHRUNK)
    assert "KeyError: 'reached'" in str(found)


class Answer(BaseModel):
    score: int


@pytest.mark.parametrize(
    "options",
    [
        {"checkpointer": InMemorySaver()},
        {"response_format": ToolStrategy(Answer)},
        {"response_format": ProviderStrategy(Answer)},
        {
            "checkpointer": InMemorySaver(),
            "middleware": [HumanInTheLoopMiddleware({"lookup": True})],
        },
    ],
)
def test_no_false_alarm_on_stock_agents(options):
    fuzz_agent(partial(stock, **options), without="malformed", max_examples=8)


def test_a_model_that_the_agent_builds_itself_is_played_too():
    agent = FakeListChatModel(responses=["Fine."]) | RunnableLambda(lambda reply: reply.text[0])
    assert "IndexError" in str(failure(lambda _: agent))


def test_an_agent_that_ignores_the_model_fails():
    def make(model):
        return stock(ScriptedModel(then="Hello.", watched=False))

    assert failure(make, max_examples=2).kind == "model unused"


@pytest.mark.parametrize("options", [{"without": ["loops"]}, {"fields": {"town": st.none()}}])
def test_a_misspelt_name_is_refused(options):
    with pytest.raises(ValueError, match=r"names \['(loops|town)'\]"):
        fuzz_agent(build, max_examples=2, **options)


class Route(BaseModel):
    reason: str
    desk: Literal["a", "b", "c", "d", "e", "f", "billing"]


@pytest.mark.parametrize("native", [False, True])
def test_each_move_is_played_behind_every_route(native):
    def make_agent(model):
        def choose(state):
            if native:
                return model.bind(response_format=Route).invoke("?").additional_kwargs["parsed"]
            return model.with_structured_output(Route).invoke("?")

        worker = build(model, "unknown_tool")
        return RunnableLambda(lambda state: worker if choose(state).desk == "billing" else {})

    only_edges = settings(max_examples=20, phases=[Phase.generate])
    found = failure(make_agent, {"messages": ["Hi"]}, settings=only_edges, seed=5)
    assert "KeyError" in str(found)


def test_a_history_under_another_key_may_end_at_the_cap():
    def make_agent(model, answers_malformed=True):
        def work(state):
            reply = model.bind_tools([lookup]).invoke("Hi")
            calls = reply.tool_calls + reply.invalid_tool_calls * answers_malformed
            return {"history": [reply, *(ToolMessage("No.", tool_call_id=c["id"]) for c in calls)]}

        return RunnableLambda(work)

    fuzz_agent(make_agent, max_examples=3)
    assert "was dropped" in str(failure(partial(make_agent, answers_malformed=False)))


def test_the_model_keeps_to_json_mode_and_leaves_built_in_tools_to_the_provider():
    def make_agent(model):
        bound = model.bind_tools([{"type": "web_search"}], response_format={"type": "json_object"})
        return bound | RunnableLambda(lambda reply: json.loads(reply.text))

    fuzz_agent(make_agent, max_examples=3)


def test_a_tool_class_with_only_async_code_is_run_that_way():
    class Fetch(BaseTool):
        name: str = "fetch"
        description: str = "Fetch it."

        def _run(self, number: int):
            raise NotImplementedError

        async def _arun(self, number: int):
            return number

    fuzz_agent(partial(stock, tools=[Fetch()]), without=["malformed", "invalid"], max_examples=1)


def test_an_async_node_is_run_that_way():
    def make_agent(model):
        async def answer(state):
            return {"messages": [await model.ainvoke(state["messages"])]}

        return StateGraph(MessagesState).add_node(answer).set_entry_point("answer").compile()

    fuzz_agent(make_agent, max_examples=1)
