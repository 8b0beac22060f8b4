import pytest

from agent_testkit import ScriptedModel, call, trace
from agent_testkit.evals.checks import BadCheck
from agent_testkit.tracing import Run, ToolCall
from sample_agent import build_agent_graph
from tests.kit.checks.running import FakeJudge, checked, outcome


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    script = [
        call("list_files"),
        [call("write_file", path="a.txt", content="你好"), call("get_current_time")],
        call("read_file", path="a.txt", max_size_mb=1),
        "Done.",
    ]
    agent = build_agent_graph(ScriptedModel(script), tmp_path_factory.mktemp("workspace"))
    return trace(agent, "Write a greeting")


READ = {"name": "read_file", "args": {"path": "a.txt"}}
EXACT = {**READ, "mode": "exact"}
EVERY = ["list_files", "get_current_time", "write_file", "read_file"]


@pytest.mark.parametrize(
    ("type", "good", "bad"),
    [
        ("tool-used", "read_file", "read"),
        ("tool-used", "write_*", "delete_*"),
        ("tool-used", ["read_file", "list_files"], ["a", "b"]),
        ("tool-used", {"pattern": "*_file", "min": 2, "max": 2}, {"pattern": "*_file", "min": 3}),
        ("tool-used", {"name": "delete", "max": 0}, {"name": "delete", "max": 2}),
        ("tool-sequence", ["list_files", "read_file"], ["read_file", "list_files"]),
        ("tool-sequence", {"steps": [{"pattern": "*_file"}] * 2}, {"steps": ["read_file"] * 2}),
        ("tool-sequence", {"steps": EVERY, "mode": "exact"}, {"steps": EVERY[1:], "mode": "exact"}),
        ("tool-args-match", READ, EXACT),
        ("tool-args-match", READ, {**READ, "args": {"max_size_mb": True}}),
        ("tool-args-match", {**EXACT, "ignore": "max_*"}, {**EXACT, "ignore": ["other"]}),
        (
            "tool-args-match",
            {**EXACT, "defaults": {"max_size_mb": 1}},
            {**EXACT, "defaults": {"max_size_mb": 10}},
        ),
        (
            "tool-args-match",
            {"pattern": "write*", "arguments": {"content": "{{text}}"}},
            {"pattern": "read*", "arguments": {"content": "{{text}}"}},
        ),
        ("step-count", {"max": 8, "min": 8}, {"max": 7}),
        ("step-count", {"type": "tool", "max": 4}, {"type": "tool", "max": 3}),
        ("step-count", {"type": "model", "min": 4}, {"type": "model", "min": 5}),
        ("step-count", {"type": "node", "name": "tools", "max": 3}, {"name": "*_file", "max": 1}),
    ],
)
def test_trajectories(run, type, good, bad):
    given = {"run": run, "vars": {"text": "你好"}}
    assert outcome("", f"trajectory:{type}", good, **given) == "passed"
    assert outcome("", f"trajectory:{type}", bad, **given) == "failed"
    assert outcome("", f"trajectory:{type}", good, vars=given["vars"]) == "error"


def test_one_forbidden_tool_of_a_list_is_enough_to_fail(run):
    for type in ("trajectory:tool-used", "not-trajectory:tool-used"):
        assert checked("", type, ["write_file", "delete_file"], run=run).outcome == "failed"


def test_nested_arguments_match_in_part():
    run = Run(tool_calls=[ToolCall("find", {"where": {"city": "Oslo", "open": True}})])
    value = {"name": "find", "args": {"where": {"city": "Oslo"}}}
    assert outcome("", "trajectory:tool-args-match", value, run=run) == "passed"
    assert outcome("", "trajectory:tool-args-match", value | {"mode": "exact"}, run=run) == "failed"


def test_the_turns_of_a_conversation_are_in_order():
    turns = [Run(tool_calls=[ToolCall("a")]), Run(tool_calls=[ToolCall("b")])]
    assert outcome("", "trajectory:tool-sequence", "a, b", run=turns) == "passed"
    assert outcome("", "trajectory:tool-sequence", "b, a", run=turns) == "failed"


def test_a_failure_shows_the_difference_and_the_trajectory(run):
    value = {"name": "read_file", "args": {"path": "b.txt"}}
    reason = checked("", "trajectory:tool-args-match", value, run=run).reason
    assert "path was 'a.txt', not 'b.txt'" in reason
    assert "list_files" in reason


def test_the_judge_of_a_goal_sees_the_steps(run):
    judge = FakeJudge({"reason": "It wrote one.", "pass": True})
    assert outcome("Done.", "trajectory:goal-success", "Greet", run=run, judge=judge) == "passed"
    assert 'read_file({"path":"a.txt","max_size_mb":1}) -> 你好' in judge.last_prompt


@pytest.mark.parametrize(
    ("type", "value", "message"),
    [
        ("tool-sequence", {"steps": []}, "would check nothing"),
        ("tool-sequence", {"steps": ["a"], "mode": "inorder"}, "Did you mean 'in_order'"),
        ("tool-args-match", {"name": "a", "arg": {"b": "{{c}}"}}, "Did you mean 'args'"),
        ("tool-args-match", {"args": {}}, "either 'name' or 'pattern'"),
        ("tool-used", {"name": "a", "min": 0}, "any count would pass"),
        ("step-count", {"type": "command", "max": 3}, "agent-testkit lacks"),
    ],
)
def test_bad_values_are_refused(type, value, message):
    with pytest.raises(BadCheck, match=message):
        checked("", f"trajectory:{type}", value)


@pytest.mark.parametrize("name", ["wirte_file", "write_files", "writeFile"])
def test_a_misspelt_tool_cannot_pass_as_unused(run, name):
    assert outcome("", "trajectory:tool-used", name, run=run) == "error"
    with pytest.raises(TypeError, match="Did you mean 'write_file'"):
        run.assert_no_tools(name)
    run.assert_no_tools("set_current_time", "rewrite_file")
