import html
import json
import re

import pytest

from agent_testkit.results.session import session_from

KEY = "made-up-marker-4711-abcdef"
AGENT = """
import pytest
from agent_testkit import ScriptedModel, call, trace
from sample_agent import build_agent_graph

def ask(folder, question="When?"):
    (folder / "notes.txt").write_text("Stand-up at <b>10</b>.")
    model = ScriptedModel([call("read_file", path="notes.txt"), "At 10."])
    return trace(build_agent_graph(model, folder), question)
"""


@pytest.fixture
def project(pytester, monkeypatch, request):
    """Runs pytest in a process of its own, in a project that can import the sample agent."""
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    pytester.makepyprojecttoml(
        "project.name = 'shop'\n[tool.pytest.ini_options]\n[tool.agent-testkit]"
    )
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # The others take seconds to load.
    plugins = [f"-p{name}" for name in ("agent_testkit", "recording", "xdist", "html", "metadata")]
    return lambda *args: pytester.runpytest_subprocess(*plugins, *args)


@pytest.fixture
def saved(project, pytester):
    def saved(*args):
        result = project("--agent-report=run.json", "--agent-pyramid", *args)
        return result, session_from(json.loads((pytester.path / "run.json").read_bytes()))

    return saved


def by_name(session):
    return {test.id.split("::")[-1]: test for test in session.tests}


@pytest.mark.parametrize("workers", ["0", "2"])
def test_levels_come_from_folders_and_else_from_use(pytester, saved, workers):
    pytester.makepyfile(
        **{
            "tests/e2e/test_a": "def test_in_e2e(): pass",
            "tests/e2e/unit/test_b": "def test_in_the_nearer(): pass",
            "tests/test_graph": AGENT
            + """
def test_plain(): pass
def test_traced(tmp_path): ask(tmp_path)
def test_scripted(): ScriptedModel(["Hi"]).invoke("Hello")
@pytest.mark.cassette
def test_recorded(): pass
""",
        }
    )
    result, session = saved("-n", workers)
    assert {name: test.level for name, test in by_name(session).items()} == {
        "test_in_e2e": "e2e",
        "test_in_the_nearer": "unit",
        "test_plain": "unit",
        "test_traced": "graph",
        "test_scripted": "graph",
        "test_recorded": "e2e",
    }
    [run] = by_name(session)["test_traced"].transcripts
    assert "Stand-up" in run.tool_calls[0].result
    assert {node.name: node.hits for node in session.graphs[0].nodes} == {"agent": 2, "tools": 1}
    assert session.project == "shop"
    result.assert_outcomes(passed=6)
    levels = [re.match(r"(\w+) +#+ +2 tests", line)[1] for line in result.outlines[-5:-2]]
    assert levels == ["e2e", "graph", "unit"]
    assert result.outlines[-1] == f"Report: {pytester.path / 'run.json'}"


def test_every_ending_has_its_outcome_and_reason(pytester, saved):
    pytester.makepyfile(
        test_broken="import absent_module",
        test_endings=r"""
import pytest
@pytest.fixture
def before(): raise OSError("in setup")
@pytest.fixture
def after():
    yield
    raise OSError("in teardown")
def test_fails(): assert [1] == [2]
def test_odd_text(): raise ValueError("half \ud83d")
def test_setup(before): pass
def test_teardown(after): pass
def test_both(after): raise OSError("in call")
def test_subtest(subtests):
    with subtests.test(): raise OSError("in subtest")
def test_skipped_subtest(subtests):
    with subtests.test(): pytest.skip()
def test_skips(): pytest.skip("no GPU")
@pytest.mark.xfail(reason="too hard")
def test_xfails(): assert False
@pytest.mark.xfail(strict=True)
def test_strict(): pass
def test_interrupted(): raise KeyboardInterrupt
""",
    )
    _, session = saved("--continue-on-collection-errors", "--color=yes", "--capture=sys")
    expected = {
        "test_broken.py": ("error", "absent_module"),
        "test_fails": ("failed", "assert [1] == [2]"),
        "test_odd_text": ("failed", "half ?"),
        "test_setup": ("error", "in setup"),
        "test_teardown": ("error", "in teardown"),
        "test_both": ("failed", "in call"),
        "test_subtest": ("failed", "in subtest"),
        "test_skipped_subtest": ("passed", ""),
        "test_skips": ("skipped", "no GPU"),
        "test_xfails": ("xfailed", "too hard"),
        "test_strict": ("failed", "XPASS"),
    }
    tests = by_name(session)
    assert {name: test.outcome for name, test in tests.items()} == {
        name: outcome for name, (outcome, _) in expected.items()
    }
    for name, (_, reason) in expected.items():
        assert reason in tests[name].message
        assert "\x1b" not in tests[name].message + tests[name].details
    assert "in teardown" in tests["test_both"].details
    assert session.exit_status == pytest.ExitCode.INTERRUPTED


def test_a_crashed_worker_is_a_failure(pytester, saved):
    pytester.makepyfile("import os\ndef test_dies(): os._exit(1)")
    [test] = saved("-n", "1")[1].tests
    assert (test.outcome, "crashed" in test.message) == ("failed", True)


def test_a_missed_coverage_floor_fails_the_report_too(pytester, saved):
    pytester.makepyfile(AGENT + "def test_it(tmp_path): ask(tmp_path)")
    result, session = saved("--agent-cov-fail-under=100")
    assert session.exit_status == result.ret == pytest.ExitCode.TESTS_FAILED


def test_replay_is_counted_and_a_mismatch_is_kept(pytester, saved, stub):
    source = f"""
import httpx, pytest
from langchain_core.runnables import RunnableLambda
from agent_testkit import trace
KEY = "{KEY}"
@pytest.mark.cassette
def test_asks():
    body = dict(model="gpt-4o-mini", messages=[dict(role="user", content="Be careful")])
    httpx.post("{stub.url}/v1/chat/completions", json=body, headers={{"x-api-key": KEY}})
    trace(RunnableLambda(lambda _: f"Sent {{KEY}}"), "go")
"""
    pytester.makepyfile(source)
    result, _ = saved("--record-mode=once")
    result.stdout.fnmatch_lines(["Model calls: 0 replayed, 1 live", "Spent: 15 tokens, $*"])
    result, session = saved("-n", "1")
    assert session.tests[0].transcripts[0].text == "Sent REDACTED"
    result.stdout.fnmatch_lines(["*: 1 replayed, 0 live", "Saved by replay: 15 tokens, * s of*"])
    pytester.makepyfile(source.replace("careful", "bold"))
    [test] = saved()[1].tests
    assert re.search(r"-.*careful.*\n.*\+.*bold", test.mismatch)


def test_an_eval_suite_joins_the_report(pytester, project):
    suite = {
        "prompts": ["{{word}}"],
        "providers": ["echo"],
        "gate": "80%",
        "tests": [
            {"vars": {"word": word}, "assert": [{"type": "contains", "value": "tea"}]}
            for word in ("teapot", "coffee")
        ],
    }
    pytester.makefile(".eval.yaml", drinks=json.dumps(suite))
    result = project("--agent-report=out/r.html", "--agent-pyramid", "-n", "2")
    result.stdout.fnmatch_lines(["eval *3 tests*1 xfailed, 1 failed"])
    assert '"verdict":"1 passed, 1 failed: 50% misses' in (pytester.path / "out/r.html").read_text(
        "utf-8"
    )


def test_pytest_html_gets_the_transcript_and_no_page_gets_a_secret(pytester, project):
    pytester.makepyfile(
        AGENT
        + """
def test_it(tmp_path, monkeypatch):
    key = open("key.txt").read()
    monkeypatch.setenv("SHOP_API_KEY", key)
    ask(tmp_path, f"Use {key}")
def test_fails(monkeypatch):
    monkeypatch.setenv("SHOP_API_KEY", "another-marker-" + str(8 * 101))
    raise ValueError("another-marker-" + str(8 * 101))
"""
    )
    pytester.makefile(".txt", key=KEY)
    project("--html=rows.html", "--agent-report=ours.html", "-n", "1")
    ours, rows = ((pytester.path / f).read_text("utf-8") for f in ("ours.html", "rows.html"))
    assert "Use REDACTED" in ours
    assert "ValueError: REDACTED" in ours
    assert KEY not in ours + rows
    data = json.loads(html.unescape(re.search(r'data-jsonblob="(.*?)"', rows)[1]))
    [[extra]] = [row["extras"] for [row] in data["tests"].values() if row["extras"]]
    assert "Stand-up at &lt;b&gt;10&lt;/b&gt;." in extra["content"]


def test_only_the_last_of_many_runs_are_kept(pytester, saved):
    pytester.makepyfile("""
from langchain_core.runnables import RunnableLambda
from agent_testkit import trace
def test_many():
    for number in range(25):
        trace(RunnableLambda(lambda _: str(number)), "go")
""")
    [test] = saved()[1].tests
    assert (test.runs, [run.text for run in test.transcripts]) == (25, [*map(str, range(5, 25))])


def test_a_source_file_is_never_taken_for_the_report(pytester, project):
    source = pytester.makepyfile("def test_it(): pass")
    project("--agent-report", str(source)).stderr.fnmatch_lines(["*ending in .html or .json*"])
    assert source.read_text() == "def test_it(): pass"


def test_a_report_that_cannot_be_written_fails_the_run(pytester, project):
    pytester.makepyfile("def test_it(): pass")
    pytester.mkdir("taken.html")
    result = project("--agent-report=taken.html")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert "could not write the report" in result.outlines[-1]
