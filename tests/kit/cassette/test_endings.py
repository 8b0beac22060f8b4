"""A test that is skipped, fails or is interrupted harms no cassette, and hides no mismatch."""

RECORD = "--record-mode=new_episodes"


def test_a_recording_that_is_cut_short_harms_no_cassette(project, pytester, monkeypatch):
    tests = """
from agent_testkit import use_cassette
BROKEN = os.environ.get("BROKEN")
@pytest.fixture
def own():
    with use_cassette("cassettes/test_it/own.yaml"):
        yield
def test_in_a_fixture(own):
    ask("one")
    if BROKEN == "ctrl-c":
        raise KeyboardInterrupt
    if BROKEN == "skip":
        pytest.skip()
    assert not BROKEN
    ask("two")
@pytest.fixture
def key():
    if BROKEN:
        pytest.skip()
@pytest.fixture
def other():
    with use_cassette("cassettes/test_it/other.yaml"):
        yield
def test_skipped_by_a_later_fixture(other, key):
    ask("one")
@pytest.mark.cassette
@pytest.mark.xfail
def test_expected_to_fail():
    assert not BROKEN, "no key"
    assert ask("2 + 2") == "4"
"""

    def files():
        return {path: path.read_text() for path in pytester.path.glob("cassettes/*/*.yaml")}

    project(RECORD, tests=tests).assert_outcomes(passed=2, xfailed=1)
    good = files()
    assert len(good) == 3
    project(RECORD, "--setup-only")
    assert files() == good
    for how in ("fail", "ctrl-c", "skip"):
        monkeypatch.setenv("BROKEN", how)
        project(RECORD)
        assert files() == good


def test_the_file_of_a_skipped_block_is_not_pruned(project, monkeypatch):
    tests = """
from agent_testkit import use_cassette
@pytest.mark.skipif("SKIP" in os.environ, reason="")
def test_a():
    with use_cassette("cassettes/test_it/own.yaml"):
        ask("one")
    with use_cassette("cassettes/test_it/test_a.yaml"):
        ask("two")
"""
    project(RECORD, tests=tests)
    monkeypatch.setenv("SKIP", "")
    project("--prune-cassettes").assert_outcomes(skipped=1)
    assert project.files() == ["own.yaml", "test_a.yaml"]


def test_a_skip_elsewhere_excuses_no_missing_call(project, monkeypatch):
    tests = """
from agent_testkit import use_cassette
@pytest.fixture(scope="module")
def shared():
    with use_cassette("cassettes/test_it/shared.yaml"):
        yield
def test_a(shared):
    ask("order")
    "DROP" in os.environ or ask("refund")
def test_b(shared):
    pytest.skip()
"""
    project(RECORD, tests=tests).assert_outcomes(passed=1, skipped=1)
    monkeypatch.setenv("DROP", "")
    project().stdout.fnmatch_lines(["*1 recorded call was never made*"])


def test_subtests_share_one_cassette(project, monkeypatch):
    tests = """
@pytest.mark.cassette
def test_a(subtests):
    for word in "abc":
        with subtests.test(word):
            if word == "b":
                pytest.skip()
            word == os.environ.get("DROP") or ask(word)
"""
    assert project(RECORD, tests=tests).ret == project().ret == 0
    monkeypatch.setenv("DROP", "c")
    project().stdout.fnmatch_lines(["*1 recorded call was never made*"])
