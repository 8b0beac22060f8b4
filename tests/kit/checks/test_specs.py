import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent_testkit.evals.checks import BadCheck, check_schema, parse_check, parse_expected
from agent_testkit.evals.checks.catalog import KINDS
from tests.kit.checks.running import checked, outcome

HERE = Path()


@pytest.mark.parametrize(
    ("spec", "message", "path"),
    [
        ({"type": "icontians", "value": "a"}, "Did you mean 'icontains'", ("type",)),
        ({"type": "not_equals", "value": "a"}, "Did you mean 'not-equals'", ("type",)),
        ({"tpye": "equals"}, "Did you mean 'type'", ("tpye",)),
        ({"type": "equals", "valeu": "a"}, "Did you mean 'value'", ("valeu",)),
        ({"type": "equals"}, "needs a 'value'", ("type",)),
        ("contains: a", "Expected a check", ()),
        ({"type": "contains", "value": ""}, "would check nothing", ("value",)),
        ({"type": "contains-all", "value": []}, "would check nothing", ("value",)),
        ({"type": "contains-any", "value": ["a", ""]}, "would check nothing", ("value", 1)),
        ({"type": "contains", "value": ["a"]}, "Expected text", ("value",)),
        ({"type": "contains", "value": "a", "weight": -1}, "below 0", ("weight",)),
        ({"type": "contains", "value": "a", "threshold": 5}, "no meaning", ("threshold",)),
        ({"type": "contains", "value": "a", "provider": "x"}, "does not use", ("provider",)),
        ({"type": "contains", "value": "{{ a"}, "", ("value",)),
        ({"type": "contains", "value": "file://absent.txt"}, "absent.txt", ("value",)),
        ({"type": "similar", "value": "a", "threshold": 80}, "above 1", ("threshold",)),
        ({"type": "rubric", "value": "a", "threshold": 0.8}, "below 1", ("threshold",)),
        ({"type": "latency"}, "milliseconds", ("type",)),
        ({"type": "cost", "value": 1}, "takes a 'threshold'", ("value",)),
        ({"type": "regex", "value": "("}, "not a regular expression", ("value",)),
        ({"type": "is-json", "value": {"type": "obj"}}, "Not a JSON Schema", ("value",)),
        ({"type": "python", "value": "output ==="}, "Bad Python", ("value",)),
        ({"type": "javascript", "value": "output.("}, "Bad JavaScript", ("value",)),
        ({"type": "is-json", "transform": "output.("}, "Bad JavaScript", ("transform",)),
        ({"type": "word-count", "value": {}}, "any count would pass", ("value", "min")),
        ({"type": "word-count", "value": {"mx": "{{n}}"}}, "Did you mean 'max'", ("value", "mx")),
        ({"type": "assert-set", "assert": []}, "needs an 'assert' list", ("type",)),
        (
            {"type": "assert-set", "assert": [{"type": "is-json"}, {"type": "regx"}]},
            "Did you mean 'regex'",
            ("assert", 1, "type"),
        ),
    ],
)
def test_a_bad_check_is_refused_with_its_place(spec, message, path):
    with pytest.raises(BadCheck) as raised:
        parse_check(spec, HERE)
    assert message in str(raised.value)
    assert (raised.value.path, raised.value.lacking) == (path, False)


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ({"type": "not-context-recall", "value": "a"}, "'context-recall'"),
        ({"type": "similar:dot", "value": "a"}, "'similar:dot'"),
        ({"type": "factuality", "value": "a", "options": {}}, "'options'"),
        ({"$ref": "#/assertionTemplates/a"}, "'$ref'"),
        ({"type": "contains", "value": "file://value.js"}, "script"),
    ],
)
def test_what_promptfoo_has_and_we_lack_is_named(spec, name):
    with pytest.raises(BadCheck, match="agent-testkit lacks") as raised:
        parse_check(spec, HERE)
    assert name in str(raised.value)
    assert raised.value.lacking


json_data = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers(-2, 9)
    | st.sampled_from(["", "a", "{{a}}"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["name", "args", "steps", "items", "min", "mode", "type"]), inner
        )
    ),
    max_leaves=4,
)


@pytest.mark.parametrize("type", KINDS)
@given(value=json_data)
def test_any_value_is_read_or_refused(type, value):
    try:
        assert parse_check({"type": type, "value": value}, HERE).label.startswith(type)
    except BadCheck as error:
        assert error.path[0] in ("type", "value")  # noqa: PT017


def test_values_come_from_files_beside_the_check_and_from_variables(tmp_path):
    (tmp_path / "word.txt").write_text("{{animal}}\r\n", encoding="utf-8-sig")
    given = {"base": tmp_path, "vars": {"animal": "cat", "all": ["a, b", "c"], "most": "2"}}
    assert outcome("a cat", "contains-all", ["a", "file://word.txt"], **given) == "passed"
    assert outcome("a, b c", "contains-all", "{{all}}", **given) == "passed"
    assert outcome("b, a c", "contains-all", "{{all}}", **given) == "failed"
    assert outcome("a b c", "word-count", {"max": "{{most}}"}, **given) == "failed"


@pytest.mark.parametrize("type", ["is-json", "contains-json"])
@pytest.mark.parametrize("schema", [{"required": ["a"]}, '{"required": ["a"]}'])
def test_a_schema_comes_from_a_variable(type, schema):
    assert outcome('{"a": 1}', type, "{{schema}}", vars={"schema": schema}) == "passed"
    assert outcome('{"b": 1}', type, "{{schema}}", vars={"schema": schema}) == "failed"


@pytest.mark.parametrize("text", ["{{other}}", "{% if", "file://word.txt"])
def test_a_variable_is_data(text):
    assert outcome(text, "equals", "{{v}}", vars={"v": text, "other": "x"}) == "passed"


def test_a_missing_or_empty_variable_is_an_error():
    assert outcome("a", "contains", "{{wrod}}", vars={"word": "a"}) == "error"
    assert outcome("a", "contains", "{{word}}", vars={"word": ""}) == "error"
    assert checked("a", "contains", "{{word}}", vars={"word": "a"}).label == "contains: a"


@pytest.mark.parametrize(
    ("cell", "spec"),
    [
        ("icontains:bonjour", {"type": "icontains", "value": "bonjour"}),
        (" not-contains: a: b ", {"type": "not-contains", "value": "a: b"}),
        ("is-json", {"type": "is-json"}),
        ('is-json: {"type": "array"}', {"type": "is-json", "value": {"type": "array"}}),
        ("similar(0.9):你好", {"type": "similar", "threshold": 0.9, "value": "你好"}),
        ("similar:cosine:hi", {"type": "similar:cosine", "threshold": 0.8, "value": "hi"}),
        ("fn:output.length > 1", {"type": "javascript", "value": "output.length > 1"}),
        ("grade: is kind", {"type": "llm-rubric", "value": "is kind"}),
        ("latency(500)", {"type": "latency", "threshold": 500}),
        ("cost: 0.01", {"type": "cost", "threshold": 0.01}),
        ("trajectory:tool-used: ls", {"type": "trajectory:tool-used", "value": "ls"}),
        ('word-count: {"max": 3}', {"type": "word-count", "value": {"max": 3}}),
        ("equals:python", {"type": "equals", "value": "python"}),
    ],
)
def test_a_cell_names_a_check(cell, spec):
    assert parse_expected(cell, HERE).spec == spec


@pytest.mark.parametrize(
    "cell", ["Paris", "Note: hi", "Host: a", "12:30", "答案：42", "f(x)", "json", "https://a.test"]
)
def test_any_other_cell_is_the_output(cell):
    assert parse_expected(cell, HERE).spec == {"type": "equals", "value": cell}


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("icontians: a", "Did you mean 'icontains'"),
        ("Contains: a", "Did you mean 'contains'"),
        ("not contains: a", "Did you mean 'not-contains'"),
        ("startswith:a", "Did you mean 'starts-with'"),
        ("simlar(0.8):a", "Did you mean 'similar'"),
        ("is-jsno", "Did you mean 'is-json'"),
        ("is_json", "Did you mean 'is-json'"),
        ("trajectory:tool-use: a", "Did you mean 'trajectory:tool-used'"),
        ("contains：北京", "ASCII colon"),
        ("contains:", "needs a value"),
        ("python", "start it with 'equals:'"),
        ("similar(high):a", "Expected a number"),
        ("is-xml", "lacks"),
        ("word-count: {max: 3", "starts as JSON"),
    ],
)
def test_a_slip_in_a_cell_is_refused(cell, message):
    with pytest.raises(BadCheck) as raised:
        parse_expected(cell, HERE)
    assert message in str(raised.value)


def test_a_blank_cell_adds_no_check():
    assert parse_expected(" \u3000", HERE) is None


def test_the_schema_for_editors_agrees():
    schema = {"$ref": "#/$defs/check", "$defs": {"check": check_schema()}}
    valid = jsonschema.Draft202012Validator(schema).is_valid
    assert valid({"type": "assert-set", "assert": [{"type": "not-is-json", "weight": 2}]})
    assert not valid({"type": "assert-set", "assert": [{"type": "contains"}]})
    assert not valid({"type": "is-json", "wieght": 2})


def test_a_check_says_what_it_needs():
    members = [{"type": "similar", "value": "a"}, {"type": "g-eval", "value": "a", "provider": "p"}]
    group = parse_check({"type": "assert-set", "assert": members}, HERE)
    assert (group.needs, group.pure) == ((("embed", None), ("judge", "p")), False)
    assert parse_check({"type": "is-json"}, HERE).pure
    assert not parse_check({"type": "python", "value": "True"}, HERE).pure


def test_plain_checks_import_nothing_heavy():
    code = (
        "import sys; from agent_testkit.evals.checks import check\n"
        "check('a', 'icontains', 'A'); check('1', 'is-json')\n"
        "print(*{'pydantic', 'jinja2', 'jsonschema', 'langchain_core', 'regex'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
