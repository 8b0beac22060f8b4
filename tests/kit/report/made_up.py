"""Results written for these tests. None of them comes from a model."""

from agent_testkit.results.evals import CaseInfo, CheckResult, EvalResults, PromptInfo, Sample
from agent_testkit.results.runs import (
    EdgeCoverage,
    GraphCoverage,
    MessageRecord,
    ModelCallRecord,
    PartCoverage,
    ToolCallRecord,
    Transcript,
)
from agent_testkit.results.session import RecordedTest, SessionResults, Traffic

MISMATCH = """It differs from recorded call 1:
    - recorded: "You are a careful agent."
    + sent:     "You are a bold agent."
"""


def transcript(question="When is the stand-up?", result="Stand-up at 10."):
    asked = ToolCallRecord(name="read_file", args={"path": "notes.txt"}, id="1")
    return Transcript(
        text="It is at 10.",
        messages=[
            MessageRecord(role="user", text=question),
            MessageRecord(role="assistant", text="", tool_calls=[asked]),
            MessageRecord(role="tool", text=result, tool_call_id="1"),
            MessageRecord(role="assistant", text="It is at 10."),
        ],
        tool_calls=[asked.model_copy(update={"result": result, "seconds": 0.25})],
        model_calls=[
            ModelCallRecord(model="m", node="agent", input_tokens=90, output_tokens=9, seconds=s)
            for s in (1.5, 0.75)
        ],
        nodes=["agent", "tools", "agent"],
        seconds=2.5,
    )


def graph(node="ask_human"):
    edges = [
        ("__start__", "agent", False, 4),
        ("agent", "tools", True, 3),
        ("tools", "agent", False, 3),
        ("agent", node, True, 0),
        (node, "__end__", False, 0),
        ("agent", "__end__", True, 4),
    ]
    return GraphCoverage(
        name="file_agent",
        nodes=[PartCoverage(name=n, hits=h) for n, h in [("agent", 7), ("tools", 3), (node, 0)]],
        edges=[EdgeCoverage(source=a, target=b, conditional=c, hits=h) for a, b, c, h in edges],
        tools=[PartCoverage(name="read_file", hits=3)],
    )


def session():
    traffic = Traffic(replayed=2, tokens_saved=1200, seconds_saved=4.5, usd_saved=0.02)
    tests = [
        RecordedTest(id=f"unit/test_tools.py::test_{n}", level="unit", outcome="passed")
        for n in range(60)
    ]
    tests += [
        RecordedTest(
            id="graph/test_flow.py::test_reads",
            level="graph",
            outcome="passed",
            runs=1,
            transcripts=[transcript()],
        ),
        RecordedTest(
            id="e2e/test_agent.py::test_prompt",
            level="e2e",
            outcome="failed",
            message="CassetteMismatch",
            details="def test_prompt():\nE   CassetteMismatch",
            cassette="cassettes/test_prompt.yaml",
            mismatch=MISMATCH,
            traffic=traffic,
        ),
    ]
    return SessionResults(project="demo", exit_status=1, seconds=3, tests=tests, graphs=[graph()])


def evals(cases=20, repeats=1, **passing):
    """Each keyword is a prompt, and says from a case's number and its repeat whether it passes."""
    passing = passing or {"plain": lambda n, _: n % 4 == 0, "few-shot": lambda n, _: n != 3}
    samples = [
        _sample(number, prompt, repeat, passes(number, repeat))
        for number in range(cases)
        for prompt, passes in passing.items()
        for repeat in range(repeats)
    ]
    return EvalResults(
        "reviews.eval.yaml",
        "Review sentiment",
        [PromptInfo(name, f"{name}: classify {{{{review}}}}") for name in passing],
        ["stub"],
        [CaseInfo(f"c{n}", vars={"review": f"Review number {n}."}) for n in range(cases)],
        samples,
        seconds=1.5,
    )


def _sample(number, prompt, repeat, passed):
    outcome, score = ("passed", 1.0) if passed else ("failed", 0.0)
    reason = f"The answer to {number} {'names' if passed else 'dodges'} the sentiment."
    return Sample(
        f"c{number}",
        prompt,
        "stub",
        repeat,
        outcome,
        score,
        reason,
        rendered=f"{prompt}: classify Review number {number}.",
        output=f"Answer {number} from {prompt}",
        checks=[CheckResult("llm-rubric", outcome, score, reason, raw=f'{{"score": {score}}}')],
        input_tokens=40 + number % 7,
        output_tokens=5,
        cost=0.001,
        seconds=0.5 + number % 3 / 10,
        replayed_calls=2,
        replayed_tokens=90,
        replayed_cost=0.002,
        replayed_seconds=1.0,
    )
