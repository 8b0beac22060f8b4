import asyncio
import functools
import itertools
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from agent_testkit.evals import BadSuite, arun_suite, load_results, load_suite, run_suite
from agent_testkit.evals.analysis import analyse
from agent_testkit.results.evals import BadResults
from tests.kit.stub import Reply, chat

LIVE = """
    providers: ['openai:gpt-4o-mini']
    defaultTest: {assert: [{type: contains, value: a}]}
    tests: [vars: {q: [a, b, c, d]}]
"""
PASS = "{vars: {q: a}, assert: [{type: equals, value: a}]}"
FAIL = "{vars: {q: b}, assert: [{type: equals, value: a}]}"
ERROR = "{vars: {q: c}, assert: [{type: python, value: 1/0}]}"
UNCHECKED = "{vars: {q: d}}"


def asked(request):
    return request.json["messages"][-1]["content"]


@pytest.fixture
def parrot(openai):
    openai.respond = lambda request: chat(asked(request))
    return openai


def record(path, **options):
    return run_suite(path, record_mode="new_episodes", **options)


@pytest.mark.parametrize(
    ("tests", "gate", "ok"),
    [
        ([PASS], None, True),
        ([PASS, UNCHECKED], None, True),
        ([PASS, FAIL], None, False),
        ([PASS, ERROR], None, False),
        ([UNCHECKED], None, False),
        ([PASS] * 4 + [FAIL], "80%", True),
        ([PASS] * 3 + [FAIL], 0.8, False),
        ([PASS] * 3 + [UNCHECKED], "80%", False),
        ([PASS] * 3 + [ERROR], "80%", False),
    ],
)
def test_when_a_suite_passes(suite, tests, gate, ok):
    text = f"tests: [{', '.join(tests)}]\n" + (f"gate: {gate}" if gate else "")
    assert run_suite(suite(text)).ok is ok


def test_a_suite_is_paid_for_once_and_failures_are_recorded_too(suite, parrot):
    first = record(suite(LIVE))
    again = run_suite(suite(LIVE.replace("a, b, c, d", "d, c, b, a")), record_mode="none")
    assert first.counts == again.counts == {"passed": 1, "failed": 3}
    assert len(parrot.seen) == 4
    for live, replayed in zip(first.samples, reversed(again.samples), strict=True):
        assert replayed.seconds == pytest.approx(live.seconds, abs=0.01)
        varying = {name: 0 for name in live.__slots__ if name.startswith(("live_", "replayed_"))}
        assert replace(replayed, seconds=0, **varying) == replace(live, seconds=0, **varying)


def test_a_changed_prompt_fails_whatever_the_gate(suite, parrot):
    text = LIVE + "    gate: 10%\n    prompts: ['a {{q}}']"
    assert record(suite(text)).ok
    results = run_suite(suite(text.replace("c, d", "c, e")), record_mode="none")
    assert (results.pass_rate, results.ok) == (0.75, False)
    results = run_suite(suite(text.replace("a {{q}}", "a new {{q}}")), record_mode="none")
    assert "agent-testkit eval suite.yaml --record-mode=new_episodes" in results.samples[0].reason
    assert (results.counts, len(parrot.seen)) == ({"error": 4}, 4)


def test_under_pytest_a_run_follows_the_sessions_mode(suite, parrot, request):
    if request.config.getoption("--record-mode") not in (None, "none"):
        pytest.skip("this session records")
    assert all(sample.mismatch for sample in run_suite(suite(LIVE)).samples)
    assert not parrot.seen


def test_what_is_recorded_needs_no_key(suite, parrot, monkeypatch):
    from agent_testkit.evals.providers.vendors import NO_KEY

    loaded = load_suite(suite(LIVE))
    record(replace(loaded, cases=loaded.cases[:1]))
    assert parrot.seen[0].headers["authorization"] == f"Bearer {NO_KEY}"
    loaded.providers[0].missing_key = "OPENAI_API_KEY"
    passed, *others = record(loaded).samples
    assert (passed.outcome, len(parrot.seen)) == ("passed", 1)
    assert all(other.reason.startswith("OPENAI_API_KEY is not set") for other in others)


def test_each_repeat_is_its_own_sample(suite, openai):
    numbers = itertools.count()
    openai.respond = lambda request: chat(str(next(numbers)))
    path = suite("providers: ['openai:a']\ntests: [vars: {q: a}]\nevaluateOptions: {repeat: 3}")
    outputs = [sample.output for sample in record(path).samples]
    assert sorted(outputs) == ["0", "1", "2"]
    assert [sample.output for sample in run_suite(path, record_mode="none").samples] == outputs


def test_calls_run_at_once_up_to_the_limit(suite, openai):
    pair, lock, counts = threading.Barrier(2, timeout=20), threading.Lock(), [0]

    def respond(request):
        with lock:
            counts.append(counts[-1] + 1)
        pair.wait()
        with lock:
            counts.append(counts[-1] - 1)
        return chat("a")

    openai.respond = respond
    assert record(suite(LIVE + "    evaluateOptions: {maxConcurrency: 2}")).ok
    assert max(counts) == 2


def test_a_rate_limit_is_waited_out_and_not_replayed(suite, openai):
    limited = [Reply({"error": {}}, 429, {"retry-after": "0"})] * 3
    openai.respond = lambda request: limited.pop() if limited else chat("a")
    path = suite(LIVE.replace("[a, b, c, d]", "a"))
    assert record(path).ok
    assert run_suite(path, record_mode="none").ok
    assert len(openai.seen) == 4


@pytest.mark.parametrize(("status", "attempts"), [(400, 1), (401, 1), (500, 3), (429, 6)])
def test_a_refused_call_stops_no_other_and_is_tried_next_time(suite, openai, status, attempts):
    refusal = Reply({"error": {"message": "no"}}, status)
    openai.respond = lambda request: refusal if asked(request) == "b" else chat("a")
    assert record(suite(LIVE)).counts == {"passed": 3, "error": 1}
    assert len(openai.seen) == 3 + attempts
    openai.respond = lambda request: chat("a")
    assert record(suite(LIVE)).ok
    assert len(openai.seen) == 4 + attempts


def test_a_call_that_hangs_is_an_error(suite, write):
    write(
        "p.py",
        """
        import threading
        def call_api(prompt):
            return {"output": prompt} if prompt == "a" else threading.Event().wait(30)
        """,
    )
    text = f"providers: [file://p.py]\nevaluateOptions: {{timeoutMs: 500}}\ntests: [{FAIL}, {PASS}]"
    hung, other = run_suite(suite(text)).samples
    assert (hung.outcome, other.outcome) == ("error", "passed")
    assert "no answer in 0.5 s" in hung.reason


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize(("stop", "code"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_ctrl_c_or_a_crash_loses_no_finished_call(suite, openai, stop, code):
    """The second case is stopped between its model's answer and its judge's."""
    from tests.kit.evals import models

    judging, release = threading.Event(), threading.Event()

    def respond(request):
        if len(openai.seen) == 4:
            judging.set()
            release.wait(30)
        return models.respond(request)

    openai.respond = respond
    path = suite("""
        providers: ['openai:a']
        evaluateOptions: {maxConcurrency: 1}
        defaultTest: {assert: [{type: llm-rubric, value: kind, provider: 'openai:judge'}]}
        tests: [vars: {q: [a, b, c]}]
    """)
    command = [sys.executable, "-m", "agent_testkit", "eval", str(path)]
    # A run in the background ignores Ctrl-C, and its children would inherit that.
    listen = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=listen) as process:
        try:
            assert judging.wait(60)
            process.send_signal(getattr(signal, stop))
            output, _ = process.communicate(timeout=20)
        finally:
            release.set()
            process.kill()
    assert process.returncode == code
    assert ("Interrupted after 1 passed" in output) == (stop == "SIGINT")
    assert record(path).ok
    assert [request.json["model"] for request in openai.seen[4:]] == ["judge", "a", "judge"]


def test_the_async_form_on_one_loop_after_another(suite, parrot):
    for _ in range(2):
        assert asyncio.run(arun_suite(suite(LIVE), record_mode="off")).counts["passed"] == 1
    assert len(parrot.seen) == 8


def test_a_misspelt_mode_is_refused(suite):
    with pytest.raises(BadSuite, match="Did you mean 'new_episodes'"):
        run_suite(suite(f"tests: [{PASS}]"), record_mode="new-episodes")


def test_a_damaged_cassette_fails_whatever_the_gate(suite, parrot, tmp_path):
    path = suite(
        LIVE.replace("value: a", "value: z").replace("contains", "not-contains") + "    gate: 10%"
    )
    assert record(path).ok
    next(tmp_path.glob("cassettes/suite.eval/*/*/*.yaml")).write_text("{")
    results = run_suite(path, record_mode="none")
    assert (results.counts, results.ok) == ({"passed": 3, "error": 1}, False)


def test_consistency_and_robustness(suite):
    results = run_suite(
        suite("""
        tests:
          - {vars: {q: same}, consistency: {samples: 3}}
          - vars: {q: hello there, want: hello}
            assert: [{type: contains, value: '{{want}}'}]
            robustness: {changes: [], rewordings: [well hello, bonjour]}
    """)
    )
    assert [sample.outcome for sample in results.samples] == ["passed"] * 5 + ["failed"]
    assert [case.variant_of for case in results.cases[2:]] == [results.cases[1].id] * 2


def test_results_hold_no_secret_and_read_back(suite, write, monkeypatch, tmp_path):
    monkeypatch.setenv("SERVICE_TOKEN", secret := 'made-up"marker-123')
    write("p.py", "def call_api(prompt): return {'output': prompt + '\\ud800'}")
    results = run_suite(
        suite(f"""
        providers: [file://p.py]
        tests: [{{vars: {{q: '{secret}', big: {10**30}}}, assert: [{{type: equals, value: '{secret}'}}]}}]
    """)  # noqa: E501
    )
    results.save("out/results.json")
    assert "marker" not in (tmp_path / "out/results.json").read_text()
    assert results.samples[0].output == "REDACTED?"
    assert load_results("out/results.json") == results


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"version": 2}', "format version 2"),
        ("[]", "does not hold the results"),
        ("{", "is not JSON"),
        ('{"version": 1, "suite": "a", "samples": [{}]}', "samples.0.case"),
    ],
)
def test_a_file_of_other_results_is_refused(write, content, message):
    with pytest.raises(BadResults, match=message):
        load_results(write("r.json", content))


def test_a_case_that_is_asked_more_often_weighs_no_more_in_the_gate(suite):
    steady = "{vars: {q: a}, consistency: {samples: 20}}"
    results = run_suite(suite(f"gate: 80%\ntests: [{steady}, {FAIL}]"))
    assert (results.pass_rate, results.ok) == (0.5, False)


def test_copies_of_a_case_cannot_produce_a_verdict(suite):
    copies = ", ".join([FAIL] * 7)
    [comparison] = analyse(run_suite(suite(f"prompts: [b, a]\ntests: [{copies}]"))).comparisons
    assert comparison.pass_rate.verdict == "no detectable difference"
    assert comparison.pass_rate.effect.n == 1
