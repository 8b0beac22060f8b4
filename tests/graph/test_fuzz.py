"""The agent against a model that misbehaves, and against faults at every step."""

from functools import partial

from hypothesis import settings
from langchain_core.exceptions import ModelError

from agent_testkit import call, fuzz_agent, sweep_faults
from sample_agent.graph import build_agent_graph
from sample_agent.nodes import MAX_ITERATIONS, STOPPED


def test_survives_any_model(tmp_path):
    def says_whether_it_finished(run):
        assert run.state["is_complete"] != (run.text == STOPPED)

    def keeps_a_result_for_each_call(run):
        assert len(run.state["tool_results"]) == len(run.tool_calls)

    fuzz_agent(
        partial(build_agent_graph, workspace=tmp_path),
        writable=[tmp_path],
        max_model_calls=MAX_ITERATIONS,
        max_examples=settings().max_examples // 2,  # A run costs far more than a tool call.
        check=[says_whether_it_finished, keeps_a_result_for_each_call],
    )


def test_recovers_from_tool_faults_and_passes_model_faults_on(tmp_path):
    (tmp_path / "notes.txt").write_text("Stand-up at 10.")
    sweep_faults(
        partial(build_agent_graph, workspace=tmp_path),
        [call("list_files"), call("read_file", path="notes.txt"), "It is at 10."],
        "When is the stand-up?",
        raises=ModelError,
        expect=dict.fromkeys(["tool exception", "empty result", "huge result"], "recovered"),
    )
