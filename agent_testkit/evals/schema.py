"""The JSON Schema of a suite, for editors. `agent-testkit eval --schema` prints it."""

from typing import Any

from agent_testkit.evals import keys
from agent_testkit.evals.analysis import CONSISTENCY_SCHEMA, ROBUSTNESS_SCHEMA
from agent_testkit.evals.checks import check_schema

_TABLES = {
    "evaluateOptions": keys.EVALUATE,
    "prompt": keys.PROMPT,
    "message": keys.MESSAGE,
    "provider": keys.PROVIDER,
    "test": keys.TEST,
    "options": keys.OPTIONS,
    "scenario": keys.SCENARIO,
}


def _ref(name: str) -> dict[str, Any]:
    return {"$ref": f"#/$defs/{name}"}


def _key(key: keys.Key) -> dict[str, Any]:
    schema: dict[str, Any] = {"description": key.doc, "type": [*key.types, "null"]}
    if {"number", "integer"} & set(key.types):
        schema |= {"minimum": key.low, "maximum": key.high}
    if key.of:
        mapping = {"if": {"type": "object"}, "then": _ref(key.of)}
        schema |= mapping if "object" in key.types else {}
        schema |= {"items": mapping} if "array" in key.types else {}
    return schema


def _table(table: keys.Keys) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {name: _key(key) for name, key in table.keys.items()},
        "required": table.required,
        "additionalProperties": False,
    }


def suite_schema() -> dict[str, Any]:
    tables = {name: _table(table) for name, table in _TABLES.items()}
    tables["test"]["properties"] |= {
        "consistency": CONSISTENCY_SCHEMA,
        "robustness": ROBUSTNESS_SCHEMA,
    }
    by_id = {"maxProperties": 1, "patternProperties": {":": {"type": "object"}}}
    by_path = {"patternProperties": {r"\.": {"type": "string"}}}
    closed = {"additionalProperties": False, "minProperties": 1}
    tables["provider"] = {"anyOf": [tables["provider"], by_id | closed]}
    tables["prompt"] = {"anyOf": [tables["prompt"], _ref("message"), by_path | closed]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "agent-testkit eval suite",
        **_table(keys.SUITE),
        "required": ["prompts"],
        "$defs": tables | {"check": check_schema()},
    }
