"""The keys of a suite. One table of each kind serves validation and the published schema."""

from dataclasses import dataclass, field
from typing import Any

from agent_testkit.evals.sources import Place, likely

_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "integer": (int,),
    "number": (int, float),
    "boolean": (bool,),
    "array": (list,),
    "object": (dict,),
}
_WORDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping",
}


class Key:
    """`types` are JSON Schema's. `of` names the table that its mappings, or their items, follow."""

    def __init__(
        self, types: str, doc: str, *, of: str = "", low: float = 0, high: float = 10**9
    ) -> None:
        self.types, self.doc, self.of, self.low, self.high = types.split(), doc, of, low, high
        self.classes = {kind for name in self.types for kind in _TYPES[name]}


@dataclass(frozen=True)
class Keys:
    """A kind of mapping: its keys, those that it must have, and promptfoo's that we lack."""

    name: str
    keys: dict[str, Key]
    lacking: str = ""
    required: list[str] = field(default_factory=list)

    def check(self, data: Any, place: Place) -> dict[str, Any]:
        """The mapping without its empty keys, or a BadSuite."""
        if not isinstance(data, dict):
            raise place.error(f"{self.name} must be a mapping of keys, not {data!r:.60}")
        for name, value in data.items():
            key = self.keys.get(name)
            if key is None:
                raise self._unknown(name, place.at(name))
            if value is not None and type(value) not in key.classes:
                wanted = " or ".join(_WORDS[kind] for kind in key.types)
                raise place.at(name).error(f"{name} must be {wanted}, not {value!r:.60}")
            if type(value) in (int, float) and not key.low <= value <= key.high:
                limits = f"from {key.low:,} to {key.high:,}"
                raise place.at(name).error(f"{name} must be {limits}, not {value}")
        for name in self.required:
            if not data.get(name):
                raise place.at(name).error(f"{self.name} needs {name!r}")
        return {name: value for name, value in data.items() if value is not None}

    def _unknown(self, name: object, place: Place) -> Exception:
        if name == "$ref" or name in self.lacking.split():
            return place.lacks(f"{name!r} in {self.name}")
        hint = likely(name, self.keys) or f" Its keys are {', '.join(self.keys)}."
        return place.error(f"unknown key {name!r} in {self.name}.{hint}")


SUITE = Keys(
    "a suite",
    {
        "$schema": Key("string", "The schema, for editors."),
        "description": Key("string", "What the suite measures."),
        "prompts": Key("string array object", "Templates, inline or file://.", of="prompt"),
        "providers": Key("string array object", "The models or agents to run.", of="provider"),
        "tests": Key("string array", "Cases, or CSV, YAML, JSON or JSONL files.", of="test"),
        "defaultTest": Key("string object", "What every case starts from.", of="test"),
        "scenarios": Key("string array", "Sets of variables crossed with tests.", of="scenario"),
        "evaluateOptions": Key("object", "How the suite runs.", of="evaluateOptions"),
        "outputPath": Key("string array", "Result files: .json, .csv, .xml or .html."),
        "metadata": Key("object", "Added to the metadata of every case."),
        "tags": Key("object", "Added to the metadata of every case."),
        "gate": Key("string number", "The pass rate to reach, as 80% or 0.8.", high=1),
        "expectedFailure": Key("string", "Why the suite is known to fail. pytest xfails it."),
    },
    "targets sharing nunjucksFilters env derivedMetrics extensions redteam writeLatestResults "
    "tracing commandLineOptions assertionTemplates",
)
EVALUATE = Keys(
    "evaluateOptions",
    {
        "repeat": Key("integer", "Samples of each case.", low=1, high=10_000),
        "maxConcurrency": Key("integer", "Samples that run at once.", low=1, high=1000),
        "timeoutMs": Key("number", "The time limit of one call. 0 is no limit."),
        "delay": Key("number", "Milliseconds to wait after a sample that made a live call."),
        "showProgressBar": Key("boolean", "Whether a terminal shows progress."),
    },
    "cache maxEvalTimeMs generateSuggestions interactiveProviders",
)
PROMPT = Keys(
    "a prompt",
    {
        "id": Key("string", "A file:// path or, beside `raw`, a name."),
        "raw": Key("string array", "The template: text or chat messages.", of="message"),
        "label": Key("string", "The name in results."),
    },
    "config display function",
)
MESSAGE = Keys(
    "a chat message",
    {
        "role": Key("string", "system, developer, user, assistant or tool."),
        "content": Key("string array", "Text, or content blocks."),
        "name": Key("string", "The speaker's name."),
        "tool_calls": Key("array", "An assistant's tool calls, in OpenAI's form."),
        "tool_call_id": Key("string", "The call that a tool's message answers."),
    },
    required=["role"],
)
PROVIDER = Keys(
    "a provider",
    {
        "id": Key("string", "Such as openai:gpt-4.1, echo, file://x.py or agent:app:graph."),
        "label": Key("string", "The name in results."),
        "config": Key("object", "Settings of the model, function or agent."),
        "transform": Key("string", "JavaScript, or a file, that reshapes each output."),
    },
    "prompts delay env inputs",
    ["id"],
)
TEST = Keys(
    "a test",
    {
        "description": Key("string number", "The name in results.", low=-(10**18), high=10**18),
        "vars": Key("object string array", "The values of the templates' variables."),
        "assert": Key("array", "The checks.", of="check"),
        "threshold": Key("number", "The weighted score that passes the case.", high=1),
        "metadata": Key("object", "Kept with the results."),
        "options": Key("object", "The judge, and changes to prompt and output.", of="options"),
        "turns": Key("array", "What the user says after the prompt, one template a turn."),
        "consistency": Key("boolean object", "Gate on how alike repeated outputs are."),
        "robustness": Key("boolean object", "Run rewordings and small changes too."),
    },
    "provider providers prompts providerOutput assertScoringFunction path config",
)
OPTIONS = Keys(
    "a test's options",
    {
        "provider": Key("string object", "The judge, or `text` and `embedding` providers."),
        "rubricPrompt": Key("string array", "The judge's prompt."),
        "transform": Key("string", "JavaScript, or a file, that reshapes the output."),
        "prefix": Key("string", "Text before the prompt."),
        "suffix": Key("string", "Text after the prompt."),
        "disableVarExpansion": Key("boolean", "Keep a list of texts as one value."),
        "disableDefaultAsserts": Key("boolean", "Leave out the checks of defaultTest."),
    },
    "transformVars postprocess factuality disableConversationVar runSerially storeOutputAs "
    "response_format temperature max_tokens",
)
SCENARIO = Keys(
    "a scenario",
    {
        "description": Key("string", "Kept in the metadata of its cases."),
        "config": Key("string array", "Partial tests. Each is run with every test.", of="test"),
        "tests": Key("string array", "The tests.", of="test"),
    },
    required=["config", "tests"],
)
