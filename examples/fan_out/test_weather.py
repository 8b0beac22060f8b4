import pytest
from langchain_core.exceptions import ModelError

from agent_testkit import ScriptedModel, call, fuzz_tool, sweep_faults, trace, when
from examples.fan_out.weather import build_team, get_forecast

QUESTION = "Which will be warmer, Oslo or Rome?"
BOTH = call("get_forecast", city="Oslo"), call("get_forecast", city="Rome")
SCRIPT = [
    {"cities": ["Oslo", "Rome"]},
    when("Oslo", call("get_forecast", city="Oslo"), "Oslo is cold."),
    when("Rome", call("get_forecast", city="Rome"), "Rome is warm."),
    "Rome.",
]


def test_the_tool_survives_any_city():
    fuzz_tool(get_forecast)


def test_the_writer_gets_a_note_from_each_scout():
    model = ScriptedModel(SCRIPT)

    run = trace(build_team(model), QUESTION)

    run.assert_path("plan", "research", "research", "write")
    run.assert_tools(*BOTH)
    assert model.requests[-1][0].text.endswith("Oslo is cold.\nRome is warm.")


def test_with_no_city_no_scout_is_sent():
    run = trace(build_team(ScriptedModel([{"cities": []}, "Which cities?"])), "Is it warm?")
    run.assert_path("plan", "write")


def test_a_failed_scout_stops_the_run_before_it_answers():
    sweep_faults(
        build_team,
        SCRIPT,
        QUESTION,
        raises=(ModelError, RuntimeError),
        expect=lambda cell: cell.fault == "empty result" or cell.run.text == "",
    )


@pytest.mark.cassette
def test_a_real_model_compares_two_cities(real_model):
    run = trace(build_team(real_model), QUESTION)

    run.assert_tools(*BOTH)
    assert "Rome" in run.text
    assert "18" in run.state["notes"][1]
    run.assert_budget(model_calls=6, tokens=2000)
