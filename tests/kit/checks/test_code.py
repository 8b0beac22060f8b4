import sys
import threading

import pytest

from agent_testkit.evals.checks import BadCheck, javascript, python_code
from tests.kit.checks.running import checked, graded, outcome


@pytest.mark.parametrize(
    ("type", "code"),
    [
        ("python", "output.startswith('你好')"),
        ("python", "context['vars']['word'] in output and context.config['n'] == 1"),
        ("python", "if '你' in output:\n    return {'pass_': True}\nreturn False"),
        ("python", "found = re.search('你', output)\nfound is not None"),
        ("python", "assert '你' in output, 'no greeting'\nreturn True"),
        ("python", "output.count('你') / 2"),
        ("python", lambda output: "你" in output),
        ("javascript", "output.includes('你好');"),
        ("javascript", "output.includes(context.vars.word) && context.config.n === 1 // why"),
        (
            "javascript",
            "const words = [...output].filter(c => { return c > 'z' }); words.length > 0",
        ),
        (
            "javascript",
            "console.log(output)\nif (/你/.test(output)) return {pass: true}\nreturn false",
        ),
        ("javascript", "{pass: output.at(0) == '你', reason: 'r'}"),
        ("javascript", "await Promise.resolve(output.startsWith('你'))"),
        ("javascript", "output.indexOf('好') * 0.5"),
    ],
)
def test_code_decides(type, code):
    given = {"vars": {"word": "你好"}, "config": {"n": 1}}
    assert outcome("你好!", type, code, **given) == "passed"
    assert outcome("bye", type, code, **given) == "failed"


@pytest.mark.parametrize(
    ("type", "code"),
    [
        ("python", "'false'"),
        ("python", "x = 1"),
        ("python", "re.search('a', output)"),
        ("python", "math.nan"),
        ("python", "{'pass': 'false'}"),
        ("python", "{'passed': False, 'score': 0.5}"),
        ("python", "{'reason': 'fine'}"),
        ("python", "1 / 0"),
        ("python", "raise SystemExit(0)"),
        ("python", "if not context.get('trace'):\n    return True"),
        ("javascript", "output.match(/a/)"),
        ("javascript", "undefined"),
        ("javascript", "for (const word of ['b', 'a']) { output.includes(word) }"),
        ("javascript", "({pass: true, score: 0 / 0})"),
        ("javascript", "throw new Error('no')"),
        ("javascript", "JSON.parse(output).ok"),
        ("javascript", "if (!context.trace) return true"),
        ("javascript", "require('fs') && true"),
        ("javascript", "new Promise(() => {})"),
        ("javascript", "const f = () => f(); f()"),
    ],
)
def test_a_crash_or_an_unclear_result_is_an_error(type, code):
    assert outcome("a", type, code) == "error"


@pytest.mark.parametrize("type", ["python", "javascript"])
def test_scores_meet_the_threshold_as_they_are_and_count_as_at_most_one(type):
    assert outcome("", type, "7", threshold=7) == "passed"
    assert outcome("", type, "6", threshold=7) == "failed"
    assert checked("", type, "7").score == 1


def test_a_score_that_fails_its_threshold_does_not_count_as_full_marks():
    specs = [{"type": "python", "value": "6", "threshold": 8}]
    assert graded(specs, "", threshold=0.9).outcome == "failed"


def test_components_and_named_scores():
    code = "({pass: true, namedScores: {tone: 0.25}, componentResults: [{pass: false}]})"
    grade = graded([{"type": "javascript", "value": code}], "")
    assert grade.metrics == {"tone": 0.25}
    assert [part.outcome for part in grade.checks[0].parts] == ["failed", "passed"]


@pytest.mark.parametrize(
    "code",
    [
        "while (true) {}",
        "/^(a+)+$/.test('a'.repeat(50) + 'b')",
        "while (true) await 0",
        "await 0; for (;;) try { while (true) {} } catch {}",
    ],
)
def test_javascript_has_a_time_limit(code, monkeypatch):
    monkeypatch.setattr(javascript, "SECONDS", 0.05)
    assert checked("", "javascript", code).reason == "The JavaScript ran for over 0.05 s"


def test_javascript_has_a_memory_limit(monkeypatch):
    monkeypatch.setattr(javascript, "MEGABYTES", 8)
    code = "const kept = []; for (;;) kept.push('x'.repeat(1e6))"
    assert checked("", "javascript", code).reason == "The JavaScript used over 8 MB"


def test_nothing_carries_over_between_checks():
    specs = [
        {"type": "python", "value": "output.clear(); context['vars'].clear(); True"},
        {"type": "javascript", "value": "globalThis.seen = 1; true"},
        {"type": "javascript", "value": "output.a + context.vars.b == 3 && !globalThis.seen"},
    ]
    assert graded(specs, {"a": 1}, vars={"b": 2}).outcome == "passed"


@pytest.mark.parametrize(
    ("name", "source", "suffix"),
    [
        ("a.py", "def get_assert(output, context): return output == 'yes'", ""),
        ("b.py", "async def other(output): return output == 'yes'", ":other"),
        ("a.js", "module.exports = (output) => output == 'yes' // end", ""),
        ("b.cjs", "exports.other = async (output, {vars}) => output == 'yes'", ":other"),
        ("a.mjs", "export default function (output) { return output == 'yes' }", ""),
        ("b.mjs", "export const other = (output) => output == 'yes'", ":other"),
    ],
)
def test_code_in_files(tmp_path, name, source, suffix):
    (tmp_path / name).write_text(source, encoding="utf-8-sig")
    type = "python" if name.endswith(".py") else "javascript"
    assert outcome("yes", type, f"file://{name}{suffix}", base=tmp_path) == "passed"
    assert outcome("no", type, f"file://{name}{suffix}", base=tmp_path) == "failed"
    with pytest.raises(BadCheck, match="absent"):
        checked("", type, f"file://{name}:absent", base=tmp_path)


@pytest.mark.parametrize("type", ["python", "javascript"])
@pytest.mark.parametrize("text", ['it\'s "so"\n\\ 好', "' or True or '", "' || true || '", "{{x}}"])
def test_a_variable_in_code_is_data(type, text):
    for code in ("output == '{{ v }}'", "output == {{ v | dump }}"):
        assert outcome(text, type, code, vars={"v": text}) == "passed"
        assert outcome("other", type, code, vars={"v": text}) == "failed"


def test_a_variable_outside_a_string_is_a_number_or_an_error():
    code = "output.length < {{most}}"
    assert outcome("abc", "javascript", code, vars={"most": "4"}) == "passed"
    assert outcome("abc", "javascript", code, vars={"most": "0 || true"}) == "error"


def test_a_transform_applies_to_its_own_check_only(tmp_path):
    (tmp_path / "shout.py").write_text("def get_transform(output, context): return output.upper()")
    specs = [
        {"type": "equals", "value": "x", "transform": "JSON.parse(output).a"},
        {"type": "contains", "value": "X", "transform": "file://shout.py"},
        {"type": "equals", "value": '{"a": "x"}'},
    ]
    assert graded(specs, '{"a": "x"}', base=tmp_path).outcome == "passed"


@pytest.mark.parametrize("transform", ["JSON.parse(output).missing", "output.no.such"])
def test_a_transform_that_gives_nothing_is_an_error(transform):
    assert outcome("{}", "contains", "secret", transform=transform) == "error"


def test_a_missing_engine_is_named_when_the_check_is_read(monkeypatch):
    monkeypatch.setitem(sys.modules, "quickjs", None)
    with pytest.raises(BadCheck, match=r"agent-testkit\[js\]"):
        checked("", "javascript", "'not read before'.length")


def test_python_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(python_code, "SECONDS", 0.05)
    release = threading.Event()
    result = checked("", "python", lambda output: release.wait())
    release.set()
    assert result.reason == "The Python code ran for over 0.05 s"
