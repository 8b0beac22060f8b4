import asyncio
import contextvars
import logging
import os
import random
import time
from datetime import UTC, date, datetime

import freezegun
import pydantic
import pytest
import time_machine
from langchain_core.messages import AIMessage
from langchain_core.prompts import PromptTemplate
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.store.memory import InMemoryStore

from agent_testkit.cassette.values.clock import in_zone

REAL = time_machine.escape_hatch


def years_ago(tape):
    tape.path.write_text(tape.text.replace(f"'{datetime.now(UTC).year}-", "'2004-"))


class Stamped(pydantic.BaseModel):
    at: datetime = pydantic.Field(default_factory=datetime.now)


def remembered():
    store = InMemoryStore()
    store.put(("user",), "note", {"text": "hi"})
    return store.search(("user",))


@pytest.mark.parametrize(
    "now",
    [
        lambda: datetime.now().isoformat(),
        lambda: datetime.now(UTC).timestamp(),
        lambda: datetime.now().astimezone().strftime("%c %Z %z %f"),
        lambda: (date.today(), time.time()),
        lambda: (time.strftime("%H:%M %Z"), time.localtime(), time.time_ns()),
        lambda: Stamped().at,
        lambda: PromptTemplate.from_template("{now}").partial(now=datetime.now).format(),
        remembered,
    ],
)
def test_any_format_replays_in_another_zone(tape, now):
    with in_zone("Asia/Kolkata"), tape.record():
        live = [tape.ask(str(now())) for _ in range(2)]
    with in_zone("America/Denver"):
        with tape.replay():
            assert [tape.ask(str(now())) for _ in range(2)] == live
        assert time.tzname[0] == "MST"
    assert live[0] != live[1]


def test_waits_end_and_libraries_keep_the_real_time(tape):
    def wait():
        deadline = time.time() + 0.05
        while time.time() < deadline:
            pass

    def scenario():
        wait()
        tape.ask("hi")
        with pytest.raises(TimeoutError):
            asyncio.run(asyncio.wait_for(asyncio.sleep(5), 0.01))
        return datetime.now().year, logging.makeLogRecord({}).created

    with tape.record():
        scenario()
    assert len(tape.text) < 20_000
    years_ago(tape)
    with tape.replay():
        year, logged = scenario()
        wait()  # More than was recorded.
    assert year == 2004
    assert abs(logged - time.time()) < 60


def test_renaming_the_function_keeps_its_readings(tape):
    def before():
        return tape.ask(str(datetime.now()))

    def after():
        return tape.ask(str(datetime.now()))

    with tape.record():
        live = before()
    with tape.replay():
        assert after() == live


@pytest.mark.parametrize("asynchronous", [False, True])
def test_parallel_calls_of_one_tool_and_a_checkpointer(tape, asynchronous):
    delays = random.Random(0)

    @tool
    def now() -> str:
        """The time."""
        time.sleep(delays.random() / 50)
        return datetime.now().isoformat()

    builder = StateGraph(MessagesState)
    builder.add_node("tools", ToolNode([now])).add_edge(START, "tools")

    def scenario():
        graph = builder.compile(InMemorySaver())
        config = {"configurable": {"thread_id": "1"}}
        for turn in "ab":
            calls = [{"name": "now", "args": {}, "id": f"{turn}{n}"} for n in range(5)]
            given = {"messages": [AIMessage("", tool_calls=calls)]}
            state = (
                asyncio.run(graph.ainvoke(given, config))
                if asynchronous
                else graph.invoke(given, config)
            )
        assert len(state["messages"]) == 12
        return tape.ask(" ".join(message.text for message in state["messages"]))

    live, replayed = tape.both(scenario)
    assert live == replayed


def test_an_installed_agent_counts_as_the_users_once_named(tape):
    scope = {"__name__": "shop_agent.tools", "datetime": datetime}
    file = os.path.join("lib", "site-packages", "shop_agent", "tools.py")
    exec(compile("def now(): return str(datetime.now())", file, "exec"), scope)
    with tape.record():
        tape.ask(scope["now"]())
    assert "readings" not in tape.text
    live, replayed = tape.both(lambda: tape.ask(scope["now"]()), user_packages=["shop_agent"])
    assert live == replayed


@pytest.mark.parametrize(
    "freeze",
    [
        lambda: freezegun.freeze_time("2001-02-03 12:00"),
        lambda: time_machine.travel("2001-02-03 12:00", tick=False),
    ],
)
def test_it_stands_aside_for_the_users_own_frozen_clock(tape, freeze):
    import datetime as module

    with freeze(), tape.record():
        assert tape.ask(str(module.date.today())) == "2001-02-03"
    with tape.replay(), freeze():
        assert tape.ask(str(module.date.today())) == "2001-02-03"
    assert not REAL.is_travelling()


def test_the_datetime_class_is_not_swapped(tape):
    with tape.replay():
        model = pydantic.create_model("Event", at=(datetime, ...))
        assert type(model(at="2020-01-01T00:00").at) is datetime


def test_parallel_tasks_keep_their_own_readings(tape):
    delays = random.Random(0)

    async def stamp():
        await asyncio.sleep(delays.random() / 50)
        return datetime.now().isoformat()

    async def several():
        return tape.ask(" ".join(await asyncio.gather(*(stamp() for _ in range(6)))))

    live, replayed = tape.both(lambda: asyncio.run(several()))
    assert live == replayed


def test_a_runner_whose_context_is_older_than_the_cassette(tape):
    older = contextvars.copy_context()
    live, replayed = tape.both(lambda: older.run(lambda: tape.ask(str(datetime.now()))))
    assert live == replayed


def test_a_servers_time_stamp_is_written_in_the_recorded_zone(tape):
    with in_zone("Asia/Kolkata"), tape.record():
        tape.ask(str(datetime.fromtimestamp(1_700_000_000)))
    with in_zone("America/Lima"), tape.replay():
        assert tape.ask(str(datetime.fromtimestamp(1_700_000_000))) == "2023-11-15 03:43:20"
