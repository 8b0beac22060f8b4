import ipaddress
import json
import os
import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum, IntEnum
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit
from uuid import UUID

import pydantic
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from jsonschema import validators
from langchain_core.tools import StructuredTool, Tool
from pydantic import BaseModel, Field, create_model

from agent_testkit.fuzz import SchemaError, hostile, tool_inputs
from agent_testkit.fuzz.inputs import arguments_of
from agent_testkit.fuzz.paste import abbreviated


def values_of(tool, count=25):
    """Drawn values, followed by the edge cases."""
    drawn = []

    @settings(max_examples=count, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(tool_inputs(tool))
    def draw(args):
        drawn.append(args)

    draw()
    return drawn + arguments_of(tool, {}).domain.cases()


def tool_taking(**fields):
    return StructuredTool(name="t", args_schema=create_model("Args", **fields), func=dict)


def taking(schema, name="x", **rest):
    return {"type": "object", "properties": {name: schema}, "required": [name], **rest}


class Colour(Enum):
    RED = "red"


class Level(IntEnum):
    LOW = 1
    HIGH = 5


class Tree(BaseModel):
    label: int
    children: list[Tree] = []


class Cat(BaseModel):
    kind: Literal["cat"]
    lives: int


class Dog(BaseModel):
    kind: Literal["dog"]


ANNOTATIONS = [
    *(str, bytes, int, float, bool, None, Any, list, dict, Colour, Level, Tree, Path, re.Pattern),
    *(date, datetime, time, timedelta, Decimal, UUID, pydantic.UUID1, pydantic.HttpUrl),
    *(pydantic.AwareDatetime, pydantic.NaiveDatetime, pydantic.FutureDate, pydantic.Json[int]),
    *(ipaddress.IPv4Address, ipaddress.IPv6Network, pydantic.IPvAnyAddress, pydantic.StrictInt),
    *(tuple[int, str], tuple[int, ...], tuple[()], set[int], set[float], int | str | None),
    *(dict[int, str], dict[Colour, int], dict[UUID, int], dict[date, bool]),
    dict[Annotated[str, Field(pattern="^a[0-9]$")], int],
    Annotated[Cat | Dog, Field(discriminator="kind")],
    Annotated[int, Field(gt=3, lt=50, multiple_of=7)],
    Annotated[float, Field(gt=0, lt=1)],
    Annotated[float, Field(ge=0, le=100, multiple_of=0.25)],
    Annotated[str, Field(pattern=r"^[A-Z]{2}-\d{4}$")],
    Annotated[str, Field(pattern="^ab", min_length=4, max_length=9)],
    Annotated[str, Field(min_length=3000)],
    Annotated[list[int], Field(min_length=2, max_length=3)],
    Annotated[dict[str, int], Field(min_length=2)],
    Annotated[Decimal, Field(gt=0, max_digits=5, decimal_places=2)],
    Annotated[date, Field(gt=date(2030, 1, 1), le=date(2030, 2, 1))],
]


@pytest.mark.parametrize("annotation", ANNOTATIONS, ids=lambda each: str(each)[:60])
def test_pydantic_and_the_schema_accept_every_value(annotation):
    tool = tool_taking(x=(annotation, ...))
    validator = validators.Draft202012Validator(tool.args_schema.model_json_schema())
    for args in values_of(tool):
        sent = json.loads(json.dumps(args, allow_nan=False, ensure_ascii=False).encode())
        tool.args_schema.model_validate(sent)
        validator.validate(sent)


SCHEMAS = {
    "type list": taking({"type": ["integer", "null"], "minimum": 4}),
    "no type": taking({"minLength": 2}),
    "oneOf overlap": taking({"oneOf": [{"type": "integer"}, {"type": "number", "minimum": 0}]}),
    "allOf": taking({"allOf": [taking({"type": "integer"}, "a"), taking({"const": 1}, "b")]}),
    "not": taking({"type": "integer", "not": {"enum": [0, 1]}}),
    "contains": taking({"type": "array", "contains": {"const": 3}}),
    "draft 7 tuple": taking(
        {"type": "array", "items": [{"type": "integer"}], "additionalItems": False},
        **{"$schema": "http://json-schema.org/draft-07/schema#"},
    ),
    "definitions": taking({"$ref": "#/definitions/a~1b"}, definitions={"a/b": {"enum": [1]}}),
    "own root": {"type": "object", "properties": {"next": {"$ref": "#"}}},
    "dependent": {
        "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}},
        "dependentRequired": {"a": ["b"]},
    },
    "either field": {
        "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}},
        "anyOf": [{"required": ["a"]}, {"required": ["b"]}],
    },
    "long loop": taking(
        {"$ref": "#/$defs/0"},
        **{
            "$defs": {
                **{str(n): taking({"$ref": f"#/$defs/{n + 1}"}) for n in range(5)},
                "5": {"type": "object", "properties": {"x": {"$ref": "#/$defs/0"}}},
            }
        },
    ),
    "many loops": taking(
        {"$ref": "#/$defs/0"},
        **{
            "$defs": {
                str(n): {"properties": {f"p{m}": {"$ref": f"#/$defs/{m}"} for m in range(6)}}
                for n in range(6)
            }
        },
    ),
}


@pytest.mark.parametrize("schema", SCHEMAS.values(), ids=SCHEMAS)
def test_a_validator_accepts_every_value_of_a_plain_schema(schema):
    validator = validators.validator_for(schema)(schema)
    for args in values_of(schema, 10):
        validator.validate(args)


@pytest.mark.parametrize("key", ["inputSchema", "input_schema", "parameters"])
def test_reads_a_tool_definition(key):
    assert values_of({"name": "t", key: taking({"const": 1})})[0] == {"x": 1}


def test_keys_come_from_the_annotation():
    values = values_of(tool_taking(x=(dict[Level, int], ...)))
    assert {key for args in values for key in args["x"]} == {"1", "5"}


def test_reads_a_single_input_tool():
    assert {"__arg1": ""} in values_of(Tool("t", str.upper, "A tool."))


def test_optional_fields_are_both_omitted_and_sent():
    def search(query: str, limit: int = 3): ...

    assert {tuple(args) for args in values_of(search)} >= {("query",), ("query", "limit")}


def test_a_tree_is_nested_but_bounded():
    def depth(tree):
        return 1 + max(map(depth, tree.get("children", [])), default=0)

    assert max(depth(args["x"]) for args in values_of(tool_taking(x=(Tree, ...)))) == 3


@pytest.mark.parametrize(
    ("schema", "reason"),
    [
        ({"$ref": "#"}, "no finite value"),
        ({"$ref": "https://example.invalid/a.json"}, "is not in the schema"),
        ({"type": "integer", "minimum": 2, "maximum": 1}, "minimum 2 is above"),
        ({"type": "string", "pattern": r"\p{L}"}, "cannot read the pattern"),
        ({"type": "text"}, "not a JSON Schema type"),
    ],
)
def test_an_impossible_field_is_named(schema, reason):
    with pytest.raises(SchemaError, match=f"Cannot generate odd.*{reason}"):
        tool_inputs(taking(schema, "odd"))


def test_a_strategy_of_your_own_replaces_an_impossible_field():
    schema = taking({"type": "string", "pattern": r"\p{L}"})
    assert arguments_of(schema, {"x": st.just("é")}).domain.cases() == [{"x": "é"}]


def test_bad_fields_are_refused():
    with pytest.raises(ValueError, match=r"fields names \['y'\]"):
        tool_inputs(taking({}), fields={"y": st.none()})
    with pytest.raises(TypeError, match=r"st.just\(3\)"):
        tool_inputs(taking({}), fields={"x": 3})


@pytest.mark.parametrize(
    ("name", "rule"),
    [("path", {}), ("anything", {}), ("path", {"pattern": "^[/.a-z]{1,40}$"})],
)
def test_no_string_names_a_real_file_outside(name, rule, tmp_path):
    folder = str(tmp_path / "a" / "b")
    for args in values_of(taking({"type": "string", **rule}, name), 150):
        target = os.path.normpath(os.path.join(folder, args[name]))
        unused = hostile.PROBE in target or not os.path.lexists("/" + target.split("/")[1])
        assert Path(target).is_relative_to(folder) or unused
        assert not args[name].startswith("~") or hostile.PROBE in args[name]


def test_hosts_commands_and_process_ids_reach_nothing_real():
    tool = tool_taking(baseUrl=(str, ...), host=(str, ...), cmd=(str, ...), pid=(int, ...))
    for args in values_of(tool):
        for host in (args["host"], re.sub(r"^\w*:?//", "", args["baseUrl"]).split("/")[0]):
            assert re.search(r"\.invalid\b|192\.0\.2\.|2001:db8:|^$", host)
        assert all(part.split()[:1] in ([], ["echo"]) for part in args["cmd"].split(";"))
        assert args["pid"] > 2**22


def test_a_url_pattern_gets_no_host_that_it_does_not_name():
    schema = taking({"type": "string", "pattern": "^https://[a-z.]+/page$"}, "url")
    assert {urlsplit(args["url"]).hostname for args in values_of(schema, 5)} == {hostile.HOST}


@pytest.mark.parametrize(
    "value", [*hostile.TEXT[-8:], *hostile.PATH.values, [[1]] * 99], ids=lambda v: str(len(v))
)
def test_a_long_value_is_printed_short_and_exact(value):
    source = repr(abbreviated({"x": value}))
    assert eval(source) == {"x": value}
    assert len(source) < 200


@pytest.mark.parametrize(
    ("schema", "valid"),
    [
        (taking({"type": "number", "minimum": 0, "exclusiveMinimum": True}), lambda v: v["x"] > 0),
        (taking({"anyOf": [{"not": {}}, {"type": "string"}]}), lambda v: isinstance(v["x"], str)),
        ({"oneOf": [taking({}, "a"), taking({}, "b")]}, lambda v: list(v) in (["a"], ["b"])),
    ],
    ids=["OpenAPI bound", "Zod optional", "union of arguments"],
)
def test_schemas_from_other_generators(schema, valid):
    assert all(map(valid, values_of(schema)))
