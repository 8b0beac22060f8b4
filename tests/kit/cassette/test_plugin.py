"""The plugin as users meet it: small projects, each run in a process of its own."""

import os
import re

import pytest

RECORD = "--record-mode=new_episodes"


def test_record_replay_change_and_mend(project, stub, pytester):
    tests = """
@pytest.mark.cassette
def test_a(tmp_path):
    assert ask(f"be kind in {tmp_path}") == f"be kind in {tmp_path}"
"""
    project(RECORD, tests=tests).stdout.fnmatch_lines(["recorded cassettes/test_it/test_a.yaml"])
    project().assert_outcomes(passed=1)
    result = project(tests=tests.replace("kind", "rude"))
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(
        [
            '*- recorded: "be kind in @{tmp_path}"',
            '*+ sent:     "be rude in @{tmp_path}"',
            "*record again: pytest test_it.py::test_a --record-mode=new_episodes",
            "1 out of date. Recording again would take about 15 tokens*($0.0*model calls: 1).",
        ]
    )
    assert len(stub.seen) == 1
    before = (pytester.path / "cassettes/test_it/test_a.yaml").read_text()
    project("--disable-recording").assert_outcomes(passed=1)
    assert (pytester.path / "cassettes/test_it/test_a.yaml").read_text() == before
    project(RECORD).stdout.fnmatch_lines(["*same tools and arguments", "*calls 1, tokens 15"])
    assert len(stub.seen) == 3


def test_it_works_from_a_subfolder(project, pytester, monkeypatch):
    project(
        RECORD, tests='@pytest.mark.cassette\ndef test_a(): ask(os.environ["STUB"] + os.getcwd())'
    )
    monkeypatch.chdir(pytester.mkdir("sub"))
    project("..").stdout.fnmatch_lines(["*record again: pytest ../test_it.py::test_a *"])


def test_no_mismatch_passes(project):
    tests = """
pytestmark = pytest.mark.cassette
def test_swallowed():
    try: ask("old")
    except BaseException: pass
def test_expected():
    with pytest.raises(BaseException): ask("old"); 1 / 0
def test_skipped_after():
    try: ask("old")
    except BaseException: pytest.skip("no service")
@pytest.mark.xfail
def test_xfail():
    assert ask("old") == "something else"
@pytest.mark.xfail
def test_xfail_stops_sooner():
    assert "old" < "one" and "old" != "new" and ask("x") == "something else"
def test_never_made():
    "old" == "new" or ask("x")
"""
    project(RECORD, tests=tests).assert_outcomes(passed=4, xfailed=2)
    project().assert_outcomes(passed=4, xfailed=2)
    result = project(tests=tests.replace('"old"', '"new"'))
    result.assert_outcomes(failed=6)
    result.stdout.fnmatch_lines(["*caught this error and went on*", "*1 recorded call was never*"])


def test_only_a_test_that_passes_is_saved_and_its_fixtures_count(project):
    tests = """
pytestmark = pytest.mark.cassette
@pytest.fixture
def around():
    yield ask("before")
    ask("after")
@pytest.fixture
def breaks():
    yield
    1 / 0
def test_good(around): ask("during")
def test_fails(): assert ask("a") == "b"
def test_teardown_fails(breaks): ask("a")
def test_skips(): ask("a"); pytest.skip()
def test_quiet(): pass
"""
    result = project(RECORD, tests=tests)
    result.stdout.fnmatch_lines(["left cassettes/test_it/test_fails.yaml as it was*"])
    assert project.files() == ["test_good.yaml"]
    project("-k", "good or quiet").assert_outcomes(passed=2)
    without = tests.replace('    ask("after")\n', "")
    project("-k", "good", tests=without).assert_outcomes(passed=1, errors=1)


UNMARKED = """
@pytest.fixture(scope="session")
def shared(): return ask("hi")
def test_plain(): ask("hi")
def test_swallows():
    try: ask("hi")
    except BaseException: pass
@pytest.mark.cassette
def test_wide_fixture(shared): pass
@pytest.mark.live
def test_live(): assert ask("hi") == "hi" and "OPENAI_API_KEY" not in os.environ
"""


def test_with_our_table_a_stray_model_call_fails_and_live_runs_when_selected(project, stub):
    result = project(tests=UNMARKED)
    result.assert_outcomes(failed=2, errors=1, skipped=1)
    result.stdout.fnmatch_lines(["*outside any cassette: POST 127.0.0.1/v1/chat/completions"])
    assert not stub.seen
    project("-m", "live").assert_outcomes(passed=1, deselected=3)
    project("test_it.py::test_live").assert_outcomes(passed=1)


def test_without_our_table_other_tests_are_left_alone(project, pytester):
    pytester.makepyprojecttoml("[tool.other]")
    tests = """
import sys
def test_plain():
    assert ask("hi") == "hi" and "OPENAI_API_KEY" not in os.environ
    heavy = {"agent_testkit.cassette", "langchain_core", "pydantic", "msgspec", "vcr"}
    assert not heavy & set(sys.modules)
"""
    project(tests=tests).assert_outcomes(passed=1)
    assert not (pytester.path / "cassettes").exists()


def test_a_key_is_there_on_import_for_replay_only(project):
    tests = 'KEY = os.environ.get("OPENAI_API_KEY")\ndef test_key(): assert KEY'
    project(tests=tests).assert_outcomes(passed=1)
    project(RECORD).assert_outcomes(failed=1)


def test_the_mode_comes_from_flag_marker_or_table_and_typos_are_refused(project, pytester, stub):
    tests = """
@pytest.mark.cassette(record_mode="rewrite")
def test_marked(): ask("a")
@pytest.mark.cassette(record_mode="rewrit")
def test_typo(): pass
def test_fixture(cassette):
    ask("b")
    assert cassette.requests[0]["body"]["messages"][0]["content"] == "b"
"""
    pytester.makepyprojecttoml('[tool.agent-testkit]\nrecord_mode = "once"')
    project(tests=tests).assert_outcomes(passed=2, errors=1)
    project("--record-mode=none").assert_outcomes(passed=2, errors=1)
    assert len(stub.seen) == 2
    pytester.makepyprojecttoml('[tool.agent-testkit]\nrecord_mod = "once"')
    project().stderr.fnmatch_lines(["*unknown setting 'record_mod'. Did you mean 'record_mode'?"])


def test_any_parameter_gives_a_short_safe_name_of_its_own(project):
    tests = """
@pytest.mark.cassette
@pytest.mark.parametrize("text", ["长" * 500, "长" * 501, "a/b", "a:b", "A", "a"])
def test_p(text): assert ask(text) == text
"""
    project(RECORD, tests=tests).assert_outcomes(passed=6)
    assert len({name.lower() for name in project.files()}) == 6
    assert all(re.fullmatch(r"[\w.\[\]-]{1,110}", name) for name in project.files())


@pytest.mark.parametrize("workers", ["0", "2"])
def test_unused_cassettes_are_listed_and_pruned_only_when_that_is_safe(project, pytester, workers):
    tests = """
pytestmark = pytest.mark.cassette
def test_old(): ask("a")
def test_kept(): ask("b")
def test_later_skipped(): ask("c")
"""
    result = project(RECORD, "-n", workers, tests=tests)
    result.stdout.fnmatch_lines(["recorded cassettes/test_it/test_old.yaml"])
    tests = tests.replace("def test_old", "def gone").replace(
        "def test_l", "@pytest.mark.skip\ndef test_l"
    )
    result = project("-n", workers, tests=tests)
    result.stdout.fnmatch_lines(["unused cassettes/test_it/test_old.yaml*"])
    prune = ("--prune-cassettes", "-n", workers)
    project(*prune, "-k", "kept").stdout.fnmatch_lines(["pruned nothing*"])
    project(*prune, tests=tests + "def test_fails(): 1 / 0").assert_outcomes(1, 1, 1)
    assert len(project.files()) == 3
    project(*prune, tests=tests).assert_outcomes(passed=1, skipped=1)
    assert project.files() == ["test_kept.yaml", "test_later_skipped.yaml"]


def test_a_cap_on_tokens_holds_across_workers(project, pytester, stub):
    pytester.makepyprojecttoml("[tool.agent-testkit]\nmax_run_tokens = 40")
    tests = """
@pytest.mark.cassette
@pytest.mark.parametrize("n", range(12))
def test_p(n): ask(str(n))
"""
    project(RECORD, "-n", "2", tests=tests).stdout.fnmatch_lines(["*max_run_tokens is 40*"])
    assert 3 <= len(stub.seen) <= 4  # Each worker may have one call under way.


def test_replay_writes_nothing_and_async_runners_work(project, pytester):
    tests = """
import asyncio
pytestmark = pytest.mark.cassette
@pytest.fixture(scope="module")
def anyio_backend(): return "asyncio"
@pytest.fixture(scope="module")
async def keeps_the_runner(anyio_backend): yield
@pytest.mark.anyio
@pytest.mark.parametrize("text", "ab")
async def test_anyio(keeps_the_runner, text): assert await asyncio.to_thread(ask, text) == text
@pytest.mark.asyncio
async def test_asyncio(): assert ask("c") == "c"
"""
    runners = ("-p", "anyio.pytest_plugin", "-p", "pytest_asyncio.plugin")
    project(RECORD, *runners, tests=tests).assert_outcomes(passed=3)

    def state():
        return {file: os.stat(file).st_mtime_ns for file in pytester.path.glob("cassettes/**/*")}

    before = state()
    project(*runners).assert_outcomes(passed=3)
    assert state() == before
    assert len(project.files()) == 3


def test_a_wide_fixtures_own_cassette_follows_the_flag(project, stub):
    tests = """
from agent_testkit import use_cassette
@pytest.fixture(scope="session")
def shared():
    with use_cassette("cassettes/shared.yaml"): return ask("hi")
def test_a(shared): assert shared == "hi"
def test_b(shared): pass
"""
    assert project(tests=tests).stdout.str().count("That file does not exist") >= 2
    project(RECORD).assert_outcomes(passed=2)
    project().assert_outcomes(passed=2)
    assert len(stub.seen) == 1


def test_running_a_test_again_does_not_forgive_it(project, pytester):
    project(RECORD, tests='@pytest.mark.cassette\ndef test_a(): ask("a")')
    pytester.makeconftest("""
from _pytest.runner import runtestprotocol
def pytest_runtest_protocol(item, nextitem):
    runtestprotocol(item, False, nextitem)
    runtestprotocol(item, True, nextitem)
    return True
""")
    project(tests="@pytest.mark.cassette\ndef test_a(): pass").assert_outcomes(failed=1)


def test_another_marker_with_live_in_its_name_selects_no_live_test(project):
    tests = "@pytest.mark.live\n@pytest.mark.delivery\ndef test_a(): ask('a')"
    project("-m", "delivery", tests=tests).assert_outcomes(skipped=1)


def test_a_marker_that_a_hook_adds_protects_a_skipped_tests_cassette(project, pytester):
    pytester.makeconftest("""
def pytest_collection_modifyitems(items):
    for item in items: item.add_marker("cassette")
""")
    project(RECORD, tests='def test_a(): ask("a")')
    project("--prune-cassettes", tests='@pytest.mark.skip\ndef test_a(): ask("a")')
    assert project.files() == ["test_a.yaml"]


def test_two_workers_cannot_both_record_a_shared_cassette(project):
    tests = """
from agent_testkit import use_cassette
@pytest.fixture(scope="session")
def shared():
    with use_cassette("shared.yaml"): ask(os.environ["PYTEST_XDIST_WORKER"])
def test_a(shared): pass
"""
    result = project("--record-mode=rewrite", "-n", "2", "--dist", "each", tests=tests)
    result.assert_outcomes(passed=1, errors=1)
    result.stdout.fnmatch_lines(["*Record a shared cassette without -n."])


def test_settings_hold_in_another_working_folder(project, pytester):
    pytester.makepyprojecttoml("[tool.agent-testkit]\nsecret_patterns = ['ann@example.com']")
    tests = """
from agent_testkit import use_cassette
def test_a(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.getbasetemp().parent.parent)
    with use_cassette(os.path.dirname(__file__) + "/a.yaml"):
        ask("Write to ann@example.com")
"""
    project(RECORD, tests=tests).assert_outcomes(passed=1)
    assert "Write to @{secret:1}" in (pytester.path / "a.yaml").read_text()


def test_a_test_does_not_wait_for_a_worker_that_a_mismatch_killed(project):
    tests = """
from multiprocessing.pool import ThreadPool
from agent_testkit.plugin import cassette_alarm
cassette_alarm.PATIENCE = 0.1
@pytest.mark.cassette
def test_a():
    with ThreadPool(1) as pool:
        try:
            pool.map_async(ask, ["never recorded"]).get(60)
        except Exception:
            print("waited in vain")
"""
    result = project(tests=tests)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["CassetteMismatch: Request 1 is not in *"])
    result.stdout.no_fnmatch_line("waited in vain")


def test_a_made_up_key_makes_way_for_one_from_dotenv(project, pytester):
    (pytester.path / ".env").write_text("OPENAI_API_KEY=from-the-file")
    tests = """
import dotenv
dotenv.load_dotenv()
@pytest.mark.live
def test_a():
    assert os.environ["OPENAI_API_KEY"] == "from-the-file"
"""
    project("test_it.py::test_a", tests=tests).assert_outcomes(passed=1)
