"""What pytest checks at the end of a test."""

PROJECT = """
import asyncio
from contextlib import suppress

import pytest
from agent_testkit import ScriptedModel, trace
from agent_testkit.scripted import ScriptError

def careless_agent(model):
    with suppress(BaseException):
        model.invoke("Anyone there?")

@pytest.fixture
def model():
    return ScriptedModel(["a"])

@pytest.fixture(scope="class")
def shared():
    return ScriptedModel(["a", "b"])

def test_passes_when_all_is_used(model):
    model.invoke("Hi")

def test_passes_when_allowed():
    ScriptedModel(["a"], allow_unused=True)

def test_passes_when_unwatched():
    careless_agent(ScriptedModel(watched=False))

def test_passes_when_the_test_expects_the_error():
    with pytest.raises(ScriptError):
        trace(ScriptedModel(), "Hi")

def test_fails_on_a_leftover():
    ScriptedModel(["a", "never said"]).invoke("Hi")

def test_fails_when_the_model_is_never_called(model):
    pass

@pytest.mark.parametrize("model", [ScriptedModel(["a", "b"])])
def test_fails_on_a_leftover_in_a_parameter(model):
    model.invoke("Hi")

def test_fails_on_a_swallowed_error():
    careless_agent(ScriptedModel(allow_unused=True))

def test_fails_on_an_error_swallowed_by_gather():
    async def agent():
        await asyncio.gather(ScriptedModel().ainvoke("Hi"), return_exceptions=True)
    asyncio.run(agent())

def test_fails_for_its_own_reason(model):
    assert "mine" == "yours"

class TestUsedUp:
    def test_passes_first(self, shared):
        shared.invoke("Hi")
    def test_passes_second(self, shared):
        shared.invoke("Hi")

class TestLeftOver:
    def test_passes_then_errs(self, shared):
        shared.invoke("Hi")
"""


def test_verdicts(pytester):
    pytester.makepyfile(PROJECT)
    result = pytester.runpytest_subprocess("-rA", "-p", "no:asyncio")
    result.assert_outcomes(passed=7, failed=6, errors=1)
    result.stdout.no_fnmatch_line("PASSED*test_fails*")
    result.stdout.fnmatch_lines(
        [
            "The agent used 1 of the script's 2 turns. Left over:",
            "  'never said'",
            "The agent swallowed ScriptExhausted: The agent made model call 1, but *",
            "  human: Anyone there?",
            "E*assert 'mine' == 'yours'",
        ]
    )


def test_a_script_error_is_not_buried_under_library_frames(pytester):
    pytester.makepyfile("""
        from langchain.agents import create_agent
        from agent_testkit import ScriptedModel, call, trace

        def test_wrong_tool():
            trace(create_agent(ScriptedModel([call("nothing")])), "Go")
    """)
    output = pytester.runpytest().stdout.str()
    assert ">       trace(create_agent(" in output
    assert "names a tool that is not bound" in output
    assert "pregel" not in output
    assert "def reply(" not in output


def test_parameters_are_watched_and_hypothesis_tests_may_expect_an_error(pytester):
    pytester.makepyfile("""
        import pytest
        from hypothesis import given, strategies as st
        from agent_testkit.scripted import ScriptedModel, ScriptError

        @pytest.mark.parametrize("model", [ScriptedModel(["Hello."])])
        def test_never_asks(model):
            pass

        @given(st.booleans())
        def test_expects_it(flag):
            with pytest.raises(ScriptError):
                ScriptedModel([]).invoke("Hi")
    """)
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["FAILED *test_never_asks*"])
