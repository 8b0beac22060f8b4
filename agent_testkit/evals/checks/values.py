"""Files and templates in a check's value."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agent_testkit.evals import sources, templates
from agent_testkit.evals.checks import shapes
from agent_testkit.evals.checks.terms import BadCheck, RubricPrompt, Transform
from agent_testkit.evals.sources import FILE

_SCRIPT = re.compile(r"file://(.+\.(py|[cm]?js|ts))(?::([\w$]+))?")


def script_reference(value: Any, base: Path) -> tuple[Path, str | None] | None:
    """The file and the name in `file://checks.py:name`, if the value is of that form."""
    found = _SCRIPT.fullmatch(value.strip()) if isinstance(value, str) else None
    return (base / found[1], found[3]) if found else None


def read(path: Path) -> Any:
    """The data in a JSON or YAML file, or the text of any other."""
    try:
        is_data = path.suffix.lower() in sources.DATA_SUFFIXES
        content = sources.read_data(path) if is_data else sources.read_text(path).strip()
    except sources.BadSuite as error:
        raise BadCheck(str(error)) from None
    if content is None or content == "":
        raise BadCheck(f"{sources.shown(path)} is empty")
    return content


def with_files(value: Any, base: Path) -> Any:
    def load(text: str) -> Any:
        if not text.startswith(FILE):
            return text
        if script_reference(text, base):
            raise BadCheck(
                "promptfoo can compute a value with a script, which agent-testkit lacks. "
                "Use a 'python' or 'javascript' check.",
                lacking=True,
            )
        return read(base / text.removeprefix(FILE))

    return templates.map_text(value, load)


def has_template(value: Any) -> bool:
    """Whether any text in the value is a template. One with bad syntax is refused."""
    if isinstance(value, Mapping):
        value = list(value.values())
    if isinstance(value, list):
        return sum(map(has_template, value)) > 0
    if not isinstance(value, str) or not ("{{" in value or "{%" in value):
        return False
    try:
        templates.variables(value)
    except templates.TemplateError as error:
        raise BadCheck(str(error)) from None
    return True


def render(value: Any, variables: Mapping[str, Any]) -> Any:
    """Fill in the templates. A text that is only `{{name}}` keeps a list or a mapping whole."""

    def fill(text: str) -> Any:
        whole = re.fullmatch(r"\{\{\s*(\w+)\s*\}\}", text)
        if whole and isinstance(variables.get(whole[1]), list | Mapping):
            return variables[whole[1]]
        return templates.render(text, variables) if "{{" in text or "{%" in text else text

    return templates.map_text(value, fill)


def parse_rubric_prompt(value: Any, base: Path) -> RubricPrompt:
    """The message templates of a `rubricPrompt`: a text, messages, their JSON, or a file."""
    value = with_files(value, base)
    if isinstance(value, str) and re.match(r"\s*\[\s*\{\s*\"", value):
        try:
            value = json.loads(value, strict=False)
        except ValueError as error:
            raise BadCheck(f"The rubricPrompt starts as JSON, but is not: {error}") from None
    messages = []
    for item in value if isinstance(value, list) else [value]:
        message = {"content": item} if isinstance(item, str) else item
        shapes.mapping(message, ("role", "content"))
        role = shapes.choice(message, "role", "user", "system", "assistant")
        messages.append({"role": role, "content": shapes.text(message.get("content"), "content")})
    has_template(messages)
    if not any(
        {"output", "completion"} & templates.variables(item["content"]) for item in messages
    ):
        raise BadCheck("The rubricPrompt has no {{output}}, so the judge would not see the output")
    return messages


def parse_transform(code: Any, base: Path) -> Transform:
    """A function from a subject to the output that is checked in its place."""
    from agent_testkit.evals.checks.scripts import transform

    return transform(code, base)
