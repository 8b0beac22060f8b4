import json

import pytest
from pydantic import BaseModel

from agent_testkit.evals.checks import BadCheck
from tests.kit.checks.running import checked, outcome

PERSON = {"required": ["name"], "properties": {"age": {"type": "integer", "minimum": 0}}}


class Person(BaseModel):
    name: str
    age: int = 0


@pytest.mark.parametrize("output", ['{"a": 1}', " [1]\n", "3", {"a": 1}, Person(name="李")])
def test_json(output):
    assert outcome(output, "is-json") == "passed"


@pytest.mark.parametrize("output", ["", "{'a': 1}", '{"a": NaN}', "{} {}", "```json\n{}\n```"])
def test_not_json(output):
    assert outcome(output, "is-json") == "failed"


@pytest.mark.parametrize("schema", [PERSON, json.dumps(PERSON), Person])
@pytest.mark.parametrize("type", ["is-json", "contains-json"])
def test_schemas_and_models(type, schema):
    assert outcome('{"name": "李", "age": 3}', type, schema) == "passed"
    assert outcome('{"age": 3}', type, schema) == "failed"
    assert "age: " in checked('{"name": "a", "age": "old"}', type, schema).reason


def test_schemas_and_models_in_files(tmp_path):
    (tmp_path / "person.json").write_text(json.dumps(PERSON), encoding="utf-8-sig")
    (tmp_path / "shapes_of_people.py").write_text(
        "from __future__ import annotations\n"
        "from pydantic import BaseModel\n"
        "class Name(BaseModel): first: str\n"
        "class Person(BaseModel): name: Name\n"
    )
    for value in ("file://person.json", "file://shapes_of_people.py:Person"):
        assert outcome('{"name": {"first": "a"}}', "is-json", value, base=tmp_path) == "passed"
        assert outcome("{}", "is-json", value, base=tmp_path) == "failed"


@pytest.mark.parametrize(
    ("output", "expected"),
    [
        ('Use {braces}: ```json\n{"name": "a } b"}\n``` done', "passed"),
        ('First {"x": 1}, then {"name": "a"}', "passed"),
        ('结果是{"name":"李"}。', "passed"),
        ('[{"name": "a"}]', "passed"),
        ("As shown in [1].", "failed"),
        ('{"people": [{"name": "a"}, {"na', "failed"),
    ],
)
def test_json_within_text(output, expected):
    assert outcome(output, "contains-json", PERSON) == expected


def test_an_array_is_found_when_the_schema_asks_for_one():
    schema = {"type": "array", "items": {"type": "string"}}
    assert outcome('See [1]: ["a"]', "contains-json", schema) == "passed"
    assert outcome("See [1]", "contains-json", schema) == "failed"


def test_formats_are_checked():
    assert outcome('"2027-02-30"', "is-json", {"format": "date"}) == "failed"


def test_a_misspelt_keyword_is_refused_at_any_depth():
    with pytest.raises(BadCheck, match=r"'maxLenght'\. Did you mean 'maxLength'"):
        checked("{}", "is-json", {"properties": {"any name": {"maxLenght": 3}}})


def test_a_remote_reference_is_not_fetched(stub):
    assert outcome("{}", "is-json", {"$ref": f"{stub.url}/schema.json"}) == "error"
    assert not stub.seen


@pytest.mark.parametrize("output", ['{"a":' * 100_000, '{"a" ' * 100_000], ids=["deep", "broken"])
def test_text_past_the_limits_is_an_error(output):
    assert outcome(output, "contains-json") == "error"


def test_an_empty_schema_file_is_refused(tmp_path):
    (tmp_path / "schema.yaml").write_text("# to do\n")
    with pytest.raises(BadCheck, match=r"schema\.yaml is empty"):
        checked("{}", "is-json", "file://schema.yaml", base=tmp_path)


def test_the_two_spellings_of_an_accent_are_one():
    assert outcome('{"café": 1}', "is-json", {"required": ["cafe\u0301"]}) == "passed"
    assert outcome('["cafe\u0301"]', "equals", ["café"]) == "passed"


@pytest.mark.parametrize(
    ("format", "good", "bad"),
    [
        ("date-time", "2024-05-01T09:30:00Z", "2024-05-01"),
        ("date", "2024-05-01", "2024-13-01"),
        ("time", "00:00:00", "noon"),
        ("duration", "PT0S", "an hour"),
        ("email", "ada@example.com", "write to @ada"),
        ("hostname", "example.com", "no host"),
        ("uri", "https://example.com/a?b=1", "example"),
    ],
)
def test_a_format_is_checked(format, good, bad):
    for value, expected in ((good, "passed"), (5, "passed"), (bad, "failed")):
        assert outcome(json.dumps(value), "is-json", {"format": format}) == expected


def test_a_format_that_cannot_be_checked_is_refused():
    with pytest.raises(BadCheck, match=r"format 'datetime'\. Did you mean 'date-time'"):
        checked("{}", "is-json", {"properties": {"at": {"format": "datetime"}}})
