import json
from xml.etree import ElementTree

import pytest

from tests.kit.evals.test_runner import ERROR, FAIL, PASS, UNCHECKED


@pytest.fixture
def run(pytester):
    def run(tests, *options, name="a.eval.yaml", **keys):
        keys = {"prompts": ["{{q}}"], "providers": ["echo"]} | keys
        lines = [f"{key}: {json.dumps(value)}" for key, value in keys.items()]
        (pytester.path / name).write_text("\n".join([f"tests: [{', '.join(tests)}]", *lines]))
        return pytester.runpytest("-p", "no:asyncio", "-p", "no:html", *options)

    return run


def test_each_case_is_an_item(run):
    result = run([PASS, FAIL, ERROR, UNCHECKED])
    result.assert_outcomes(passed=1, failed=2, skipped=1)
    result.stdout.fnmatch_lines(["a.eval.yaml:1", "FAILED with prompt 1, echo", "*output: b"])


def test_cases_are_selected_by_their_words(run):
    named = FAIL.replace("{vars", "{description: 'refund: too late', vars")
    run([PASS, named], "-k", "not refund", "-m", "eval").assert_outcomes(passed=1, deselected=1)


def test_another_name_is_collected_only_when_given(run, pytester):
    assert run([PASS], name="config.yaml").ret == pytest.ExitCode.NO_TESTS_COLLECTED
    run([PASS], "config.yaml", name="config.yaml").assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("tests", "message"),
    [(["{asserts: []}"], "a.eval.yaml:1: unknown key 'asserts'*"), ([UNCHECKED], "*no case has*")],
)
def test_a_bad_or_wholly_unchecked_suite_is_an_error(run, tests, message):
    result = run(tests)
    result.assert_outcomes(errors=1)
    result.stdout.fnmatch_lines([message])


KNOWN = {"expectedFailure": "The model is too small."}


@pytest.mark.parametrize(
    ("tests", "keys", "options", "outcomes"),
    [
        ([PASS, FAIL], {"gate": 0.5}, [], {"passed": 2, "xfailed": 1}),
        ([PASS, FAIL], {"gate": 0.6}, [], {"passed": 1, "xfailed": 1, "failed": 1}),
        ([PASS, UNCHECKED], {"gate": 0.6}, [], {"passed": 1, "skipped": 1, "failed": 1}),
        ([PASS, FAIL], {"gate": 0.5}, ["-k", "b["], {"xfailed": 1, "failed": 1}),
        ([PASS, FAIL], {"gate": 0.5}, ["--runxfail"], {"passed": 2, "failed": 1}),
        ([PASS, FAIL], {"gate": 0.6, **KNOWN}, [], {"passed": 1, "xfailed": 2}),
        ([PASS, FAIL], KNOWN, [], {"passed": 1, "xfailed": 2}),
        ([PASS, FAIL], {"gate": 0.5, **KNOWN}, [], {"passed": 1, "xfailed": 1, "failed": 1}),
        ([PASS, FAIL], KNOWN, ["-k", "not b["], {"passed": 2}),
        ([PASS, ERROR], KNOWN, [], {"passed": 1, "xfailed": 1, "failed": 1}),
    ],
)
def test_gates_and_expected_failures(run, tests, keys, options, outcomes):
    result = run(tests, *options, **keys)
    result.assert_outcomes(**outcomes)
    assert result.ret == ("failed" in outcomes)


def test_a_missing_recording_is_never_excused(run, openai):
    result = run([PASS], providers=["openai:a"], gate=0.1, **KNOWN)
    result.assert_outcomes(failed=2)
    assert not openai.seen


def test_each_suite_has_its_own_gate_also_outside_the_root_folder(run, pytester):
    run([FAIL], "--collect-only", name="a.yaml", gate=0.5)
    options = ["a.yaml", "b.yaml", f"--rootdir={pytester.mkdir('elsewhere')}"]
    run([PASS], *options, name="b.yaml", gate=0.5).assert_outcomes(passed=2, xfailed=1, failed=1)


def test_last_failed_runs_a_missed_gate_again(run):
    run([PASS, FAIL], gate=0.6)
    assert run([PASS, FAIL], "--lf", gate=0.6).ret == 1


def test_workers_record_their_cases_and_the_gate_sees_them_all(run, openai, pytester):
    pytester.makeconftest("""
        from agent_testkit.plugin.evals import collected

        def pytest_terminal_summary(terminalreporter, config):
            (results,) = collected(config)
            terminalreporter.line(f"gathered {[case.vars['q'] for case in results.cases]}")
    """)
    tests = [PASS.replace("value: a", "value: stub answer"), FAIL, UNCHECKED]
    keys = {"providers": ["openai:a"], "gate": 0.5}
    result = run(tests, "-n2", "--record-mode=once", "--junitxml=r.xml", **keys)
    result.assert_outcomes(passed=1, xfailed=1, skipped=1, failed=1)
    result.stdout.fnmatch_lines(["*33.3% misses the gate of 50%", "gathered [[]'a', 'b', 'd']"])
    assert result.ret == 1
    assert ElementTree.parse(pytester.path / "r.xml").find("*/*[@name='gate']/failure") is not None
    run(tests, **keys).assert_outcomes(passed=1, xfailed=1, skipped=1, failed=1)
    assert len(openai.seen) == 3


@pytest.mark.parametrize("workers", ["0", "1"])
def test_last_failed_runs_a_missed_gate_beside_other_failures(run, pytester, workers):
    pytester.makepyfile(test_other="def test_other(): assert False")
    run([PASS, FAIL], "-n", workers, gate="80%").assert_outcomes(passed=1, xfailed=1, failed=2)
    pytester.makepyfile(test_other="def test_other(): pass")
    run([PASS, FAIL], "--lf", gate="80%").assert_outcomes(passed=2, xfailed=1, failed=1)


def test_a_failed_case_is_found_again_by_last_failed_and_by_its_id(run, pytester):
    pytester.makepyfile(test_other="def test_other(): assert False")
    run([PASS, FAIL]).assert_outcomes(passed=1, failed=2)
    run([PASS, FAIL], "--lf").assert_outcomes(failed=2)
    listed = run([PASS, FAIL], "--collect-only", "-q").outlines
    run([PASS, FAIL], listed[1]).assert_outcomes(failed=1)
