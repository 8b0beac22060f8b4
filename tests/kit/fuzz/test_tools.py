import asyncio
import re
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import pytest
from hypothesis import Phase, assume, settings
from hypothesis import strategies as st
from hypothesis.database import InMemoryExampleDatabase
from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import (
    BaseTool,
    InjectedToolArg,
    InjectedToolCallId,
    StructuredTool,
    ToolException,
    tool,
)
from langgraph.config import get_store, get_stream_writer
from langgraph.prebuilt import InjectedState, InjectedStore, ToolRuntime
from langgraph.store.base import BaseStore
from langgraph.types import Command, interrupt
from pydantic import AfterValidator, create_model

from agent_testkit import ScriptedModel
from agent_testkit.fuzz import FuzzFailure, fuzz_tool
from agent_testkit.fuzz.calling import CALL_ID
from tests.kit.fuzz.planted_tools import TOOLS


def failure(*args, **options):
    with pytest.raises(FuzzFailure) as caught:
        fuzz_tool(*args, **options)
    return caught.value


def echo(number: int) -> int:
    return number


@pytest.mark.parametrize("name", TOOLS)
def test_a_planted_bug_is_found_and_its_twin_passes(name):
    unshrunk = settings(phases=[Phase.generate])
    assert failure(TOOLS[name](fixed=False), settings=unshrunk, timeout=1).kind != "all refused"
    assert fuzz_tool(TOOLS[name](fixed=True), max_examples=25).accepted


@pytest.mark.parametrize(("field", "least"), [("size", 70_001), ("label", 101)])
def test_a_failure_is_shrunk_and_keeps_its_cause(field, least):
    def amount(size, label):
        return size if field == "size" else len(label) * label.isalpha()

    def fill(size: int, label: str, extra: bool = False):
        if amount(size, label) >= least:
            raise OverflowError("too much")

    found = failure(fill)
    assert amount(found.example["size"], found.example["label"]) == least
    assert "extra" not in found.example
    assert str(found).startswith("fill raised OverflowError: too much\nArguments: {")
    assert isinstance(found.__cause__, OverflowError)


def test_the_printed_test_fails_until_the_bug_is_fixed(pytester):
    pytester.makeini("[pytest]\naddopts = -p no:asyncio")
    head = "from agent_testkit import fuzz_tool\n"
    buggy = "def initial(name: str): return name[0]\n"
    test = "def test_it(tmp_path):\n    mine = initial\n    fuzz_tool(mine, [tmp_path], seed=1)\n"
    pytester.makepyfile(head + buggy + test)
    report = pytester.inline_run().getfailures()[0]
    pasted = report.longrepr.reprcrash.message.split("paste:\n\n")[1]
    assert pasted.endswith("fuzz_tool(mine, [tmp_path], only={'name': ''})")

    pytester.makepyfile(test_pasted=head + buggy + pasted)
    pytester.inline_run("test_pasted.py").assertoutcome(failed=1)
    pytester.makepyfile(test_fixed=head + buggy.replace("[0]", "[:1]") + pasted)
    pytester.inline_run("test_fixed.py").assertoutcome(passed=1)


@pytest.mark.filterwarnings("error")
def test_a_huge_example_is_abbreviated_without_a_warning():
    def broken(text: str):
        raise KeyError

    found = failure(broken, fields={"text": st.just("ab" * 50_000)})
    assert "Arguments: {'text': 'ab' * 50000}" in str(found)


def test_only_refuses_an_argument_that_was_renamed():
    with pytest.raises(ValueError, match=r"only names \['n'\]"):
        fuzz_tool(echo, only={"n": 1})


def test_refusals_are_counted_apart():
    def even(number):
        assert number % 2 == 0
        return number

    def halve(number: Annotated[int, AfterValidator(even)]):
        return number // 2

    tally = fuzz_tool(halve)
    assert tally.accepted > 5 < tally.refused


@pytest.mark.parametrize("handled", [False, True])
def test_a_tool_that_refuses_everything_fails(handled):
    def order(code: str):
        if code != "A-17":
            raise ToolException("No such order.")

    picky = StructuredTool.from_function(order, description="-", handle_tool_error=handled)
    assert re.search(r"refused all \d+ calls.*No such order", str(failure(picky)))
    assert fuzz_tool(picky, fields={"code": st.just("A-17")}).refused == 0
    assert picky.handle_tool_error is handled


@pytest.mark.parametrize(
    "result", ["Error: no key.", ToolMessage("No key.", tool_call_id="1", status="error")]
)
def test_a_result_that_reports_an_error_is_a_refusal(result):
    def search(number: int):
        return result

    assert failure(search, max_examples=2).kind == "all refused"


def test_raises_adds_a_kind_of_refusal():
    def invert(number: int):
        return 1 / number

    assert fuzz_tool(invert, raises=ZeroDivisionError).refused


def test_exit_is_a_crash():
    def leave():
        sys.exit(2)

    assert "raised SystemExit: 2" in str(failure(leave))


@pytest.mark.parametrize(
    "check",
    [
        lambda args, result: result < 10,
        lambda args, result: None if result < 10 else pytest.fail("big"),
        [lambda args, result: None, lambda args, result: [1][max(args["number"], 0) // 10]],
    ],
)
def test_a_check_fails_by_its_verdict_or_by_raising(check):
    found = failure(echo, check=check)
    assert (found.kind, found.example) == ("check", {"number": 10})


def test_a_check_is_told_not_to_assume():
    with pytest.raises(TypeError, match="cannot use assume"):
        fuzz_tool(echo, check=lambda _, result: assume(result > 0))


def test_an_async_check_is_refused_since_it_could_not_fail():
    async def never_runs(args, result): ...

    with pytest.raises(TypeError, match="plain functions"):
        fuzz_tool(echo, check=never_runs)


def test_setup_resets_a_stateful_tool_and_its_model():
    models, closed = [], []

    def setup():
        models.append(ScriptedModel(["Summary."]))
        yield
        closed.append(True)

    def summarise(number: int):
        return models[-1].invoke(str(number)).text

    assert fuzz_tool(summarise, setup=setup, max_examples=5).accepted == len(closed) > 5


def test_a_failure_that_does_not_repeat_says_so():
    calls = []

    def third_time(number: int):
        calls.append(number)
        assert len(calls) != 3

    assert "depends on earlier examples" in str(failure(third_time))


def test_each_example_has_a_fresh_scratch_folder():
    def create(number: int):
        Path("made").mkdir()

    assert fuzz_tool(create, max_examples=5).accepted > 5


def test_a_slow_first_call_is_no_failure():
    delays = [0.3]

    def warm_up(number: int):
        time.sleep(delays.pop() if delays else 0)

    assert fuzz_tool(warm_up, max_examples=3, settings=settings(deadline=10)).accepted


def spins():
    while True:
        try:  # noqa: SIM105
            sum(range(100))
        except Exception:
            pass


def sleeps():
    time.sleep(30)


def backtracks():
    re.fullmatch("(a+)+b", "a" * 60)


def swallows_the_alarm():
    try:
        time.sleep(30)
    except BaseException:
        return "fine"


async def waits():
    await asyncio.Event().wait()


async def waits_on_a_thread():
    await asyncio.to_thread(spins)


@pytest.mark.parametrize(
    "stuck", [spins, sleeps, backtracks, swallows_the_alarm, waits, waits_on_a_thread]
)
def test_a_hang_is_a_finding(stuck):
    assert "did not finish within 0.1 s" in str(failure(stuck, timeout=0.1))


UNDER_A_TRACER = """
import sys, threading, time
from agent_testkit import fuzz_tool

def stuck():
    thread = threading.Thread(target=time.sleep, args=[600], daemon=True)
    thread.start()
    thread.join()

sys.settrace(lambda *_: None)
fuzz_tool(stuck, timeout=0.1, only={})
"""


def test_a_blocked_thread_does_not_stop_a_run_under_coverage_or_a_debugger():
    command = [sys.executable, "-c", UNDER_A_TRACER]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert "did not finish within 0.1 s" in done.stderr


def test_works_inside_an_async_test():
    async def invert(number: int):
        return 1 / number

    async def test():
        return failure(invert).example, failure(spins, only={}, timeout=0.1).kind

    threads = threading.active_count()
    assert asyncio.run(test()) == ({"number": 0}, "hang")
    assert threading.active_count() <= threads


@pytest.mark.skipif(sys.platform != "linux", reason="Memory is capped on Linux only.")
def test_a_huge_allocation_is_a_crash():
    def allocate():
        return len(bytes(2**31))  # Zero pages, which cost nothing if the cap fails.

    assert "MemoryError" in str(failure(allocate))


@pytest.mark.parametrize(
    ("result", "problem"),
    [
        (object(), "would see as <object object"),
        ({"rows": (n for n in [])}, "would see as <generator"),
        ("\ud800", "not valid Unicode"),
        ("a" * 1_000_001, "too many for a model"),
        ([{"type": "image", "base64": b"\0"}], "not JSON"),
    ],
    ids=range(5),
)
def test_a_result_must_be_fit_to_send(result, problem):
    def give():
        return result

    assert problem in str(failure(give))


def test_an_artifact_may_be_anything():
    @tool(response_format="content_and_artifact", description="-")
    def give(number: int):
        return "Done.", object()

    assert fuzz_tool(give, max_examples=2).accepted


def test_both_versions_of_a_tool_run():
    async def broken(number: int):
        raise KeyError(number)

    assert "KeyError" in str(failure(StructuredTool.from_function(echo, broken, description="-")))


def test_a_subclass_may_be_async_only():
    class Invert(BaseTool):
        name: str = "invert"
        description: str = "-"

        def _run(self, number: int):
            raise NotImplementedError

        async def _arun(self, number: int):
            return 1 / number

    assert "ZeroDivisionError" in str(failure(Invert()))


@dataclass
class Context:
    user: str


def test_injected_arguments_are_supplied_and_reset():
    @tool(description="-")
    def remember(
        number: int,
        runtime: ToolRuntime[Context],
        config: RunnableConfig,
        state: Annotated[dict, InjectedState],
        cart: Annotated[list, InjectedState("cart")],
        store: Annotated[BaseStore, InjectedStore()],
        call_id: Annotated[str, InjectedToolCallId],
        key: Annotated[str, InjectedToolArg],
    ):
        assert (runtime.context.user, key, config["configurable"]["tier"]) == ("u", "k", 2)
        assert state["cart"] == runtime.state["cart"] == cart == []
        assert store.get(("a",), "b") is None
        runtime.state["cart"].append(number)
        get_store().put(("a",), "b", {})
        get_stream_writer()("progress")
        assert runtime.store.get(("a",), "b")
        return Command(update={"messages": [ToolMessage("ok", tool_call_id=call_id)]})

    options = {"context": Context("u"), "config": {"configurable": {"tier": 2}}}
    with pytest.raises(ValueError, match=r"Pass state=\{'cart'"):
        fuzz_tool(remember, **options)
    with pytest.raises(ValueError, match=r"Pass injected=\{'key'"):
        fuzz_tool(remember, state={"cart": []}, **options)
    tally = fuzz_tool(
        remember,
        state={"cart": []},
        injected={"key": "k"},
        check=lambda args, _: list(args) == ["number"],
        max_examples=5,
        **options,
    )
    assert (tally.accepted > 5, tally.refused) == (True, 0)


def test_an_interrupt_is_no_crash():
    def ask(number: int):
        return interrupt(number)

    assert fuzz_tool(ask, max_examples=3).accepted > 3


def numbers_sent(**options):
    seen = []
    fuzz_tool(echo, check=lambda args, _: seen.append(args["number"]), **options)
    return seen


def test_seed_and_profile_decide_the_examples():
    assert numbers_sent(seed=1) == numbers_sent(seed=1) != numbers_sent(seed=2)
    assert len(numbers_sent(settings=settings(max_examples=3))) == 3 + 9


def test_a_failure_is_saved_for_its_own_tool_and_tried_first():
    def other(number: int): ...

    saved = settings(derandomize=False, database=InMemoryExampleDatabase())
    failure(echo, check=lambda _, result: abs(result) < 9, settings=saved)
    fuzz_tool(other, settings=saved)
    assert abs(numbers_sent(settings=saved)[0]) >= 9


@pytest.mark.parametrize(
    "answer",
    [
        {"error": "No key."},
        '{"status": "error"}',
        Command(update={"messages": [ToolMessage("No.", tool_call_id=CALL_ID, status="error")]}),
    ],
)
def test_an_error_in_any_usual_shape_is_a_refusal(answer):
    def weather(number: int):
        return answer

    assert failure(weather, max_examples=1).kind == "all refused"


@pytest.mark.parametrize(
    "answer",
    [
        {"error": None},
        {"mean": 2, "error": 0.1},
        "{not JSON",
        Command(goto="other", graph=Command.PARENT, update={"user": 1}),
        [Command(update={"user": 1}), ToolMessage("Saved.", tool_call_id=CALL_ID)],
    ],
)
def test_answers_that_only_look_wrong_are_accepted(answer):
    def save(number: int):
        return answer

    assert fuzz_tool(save, max_examples=1).refused == 0


@pytest.mark.parametrize(
    "answer",
    [
        Command(update={"user": 1}),
        Command(update={"messages": [ToolMessage("Saved.", tool_call_id="another")]}),
        Command(update={"messages": [ToolMessage("\ud800", tool_call_id=CALL_ID)]}),
        object(),
    ],
    ids=["no message", "another id", "surrogate", "object"],
)
def test_the_message_that_answers_the_call_must_be_sendable(answer):
    def save(number: int, call_id: Annotated[str, InjectedToolCallId]):
        return answer

    assert failure(save, max_examples=1).kind == "unsendable"


def test_a_check_that_never_ran_fails():
    def ask(number: int):
        return interrupt(number)

    assert failure(ask, check=lambda args, result: False, max_examples=1).kind == "unchecked"


def test_a_function_whose_hints_cannot_be_read_is_still_fuzzed():
    def rows(number: int) -> DataFrame:  # noqa: F821
        return number

    schema = create_model("Rows", number=int)
    assert fuzz_tool(StructuredTool(name="rows", func=rows, args_schema=schema)).accepted
