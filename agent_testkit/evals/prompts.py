"""A suite's prompts: text or chat, inline or in files."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import orjson

from agent_testkit.evals import sources, templates
from agent_testkit.evals.keys import MESSAGE, PROMPT
from agent_testkit.evals.names import numbered
from agent_testkit.evals.sources import FILE, Place
from agent_testkit.evals.templates import TemplateError

Messages = list[dict[str, Any]]
Rendered = str | Messages
ROLES = ("system", "developer", "user", "assistant", "tool")
_PATH = re.compile(r"[^\s{]+\.(txt|md|j2|jsonl?|ya?ml|csv|py|[cm]?js|ts)(:\w+)?", re.IGNORECASE)
_JSON_CHAT = re.compile(r'\s*\[\s*(\{%.*?%\}\s*)*\{\s*"(role|content)"\s*:')
_DUMPED = re.compile(r"\s*\{\{\s*(\w+)\s*\|\s*dump\s*\}\}\s*")
_SEPARATOR = re.compile(r"^[ \t]*---[ \t]*$", re.MULTILINE)


@dataclass(frozen=True)
class Prompt:
    """`is_json` marks text that becomes chat messages only once it is filled in."""

    id: str
    template: Rendered
    path: Path | None = None
    is_json: bool = False

    @property
    def variables(self) -> set[str]:
        names: set[str] = set()
        templates.map_text(self.template, lambda text: names.update(templates.variables(text)))
        return names

    def render(self, values: Mapping[str, Any], prefix: str = "", suffix: str = "") -> Rendered:
        """Text, or messages. In a chat, prefix and suffix go around the last message."""
        if isinstance(self.template, list):
            chat = templates.map_text(self.template, lambda text: templates.render(text, values))
        elif self.is_json or _dumps_a_chat(self.template, values):
            chat = _parse_chat(templates.render(self.template, values))
        else:
            return prefix + templates.render(self.template, values) + suffix
        if prefix or suffix:
            if not isinstance(chat[-1].get("content"), str):
                raise TemplateError("a prefix or suffix needs a last message that is text")
            chat[-1]["content"] = prefix + chat[-1]["content"] + suffix
        return list(chat)


def as_messages(prompt: Rendered) -> Messages:
    return [{"role": "user", "content": prompt}] if isinstance(prompt, str) else prompt


def _dumps_a_chat(template: str, values: Mapping[str, Any]) -> bool:
    """Whether the whole template is `{{ messages | dump }}`, and those are messages."""
    chat = values.get(found[1]) if (found := _DUMPED.fullmatch(template)) else None
    return isinstance(chat, list) and bool(chat) and all(map(_is_message, chat))


def _parse_chat(text: str) -> Messages:
    try:
        chat = orjson.loads(text)
    except ValueError as error:
        raise TemplateError(
            f"the filled-in chat is not JSON ({error}). Insert values as {{{{ name | dump }}}}."
        ) from None
    if not (chat and isinstance(chat, list) and all(_is_message(item) for item in chat)):
        raise TemplateError(f"each message of a chat needs a role, one of {', '.join(ROLES)}")
    return chat


def _is_message(item: Any) -> bool:
    return isinstance(item, dict) and item.get("role") in ROLES


def load_prompts(value: Any, place: Place) -> tuple[Prompt, ...]:
    entries: list[tuple[Any, Place]]
    if isinstance(value, dict):  # promptfoo's mapping of path to label
        entries = [({"id": path, "label": label}, place.at(path)) for path, label in value.items()]
    elif isinstance(value, list) and all(isinstance(x, dict) and "role" in x for x in value):
        entries = [(value, place)]
    else:
        entries = sources.items_of(value, place)
    prompts: list[Prompt] = []
    for number, (entry, spot) in enumerate(entries, 1):
        with spot.blamed():
            prompts += _load(entry, f"prompt {number}", spot)
    ids = numbered(prompt.id for prompt in prompts)
    return tuple(replace(prompt, id=id) for prompt, id in zip(prompts, ids, strict=True))


def _load(entry: Any, name: str, place: Place) -> Iterator[Prompt]:
    label = None
    if isinstance(entry, dict):
        keys = PROMPT.check(entry, place)
        entry = keys.get("raw") or keys.get("id")
        label = keys.get("label") or (keys.get("id") if "raw" in keys else None)
    if not (isinstance(entry, str) and (entry.startswith(FILE) or _PATH.fullmatch(entry))):
        yield _prompt(label or name, entry, place, None)
        return
    if re.search(r"\.(py|[cm]?js|ts|csv)(:\w+)?$", entry):
        raise place.lacks(f"a prompt from code or from a table ({entry})")
    for path in sources.find_files(entry, place):
        found = _read(path)
        if not found:
            raise place.error(f"{path.name} holds no prompt")
        for template, spot in found:
            with spot.blamed():
                yield _prompt(label or path.name, template, spot, path)


def _read(path: Path) -> list[tuple[Any, Place]]:
    text = sources.read_text(path)
    suffix = path.suffix.lower()
    if suffix in (".yaml", ".yml"):
        return [(sources.parse_yaml(text, path), Place(path))]
    if suffix == ".txt":
        parts = _SEPARATOR.split(text)
    else:
        parts = text.split("\n") if suffix == ".jsonl" else [text]
    found, line = [], 1
    for part in parts:
        if part.strip():
            blank_lines = part[: len(part) - len(part.lstrip())].count("\n")
            found.append((part.strip(), Place(path, known_line=line + blank_lines)))
        line += part.count("\n") + (suffix == ".jsonl")
    return found


def _prompt(id: str, template: Any, place: Place, path: Path | None) -> Prompt:
    is_json = False
    if isinstance(template, str) and template.lstrip().startswith("- role:"):
        template = sources.parse_yaml(template, place.path)
    elif isinstance(template, str) and (
        _JSON_CHAT.match(template) or (path and path.suffix.lower() in (".json", ".jsonl"))
    ):
        try:  # Valid JSON is filled in text by text, so that no value can break out of its string.
            template = orjson.loads(template)
        except ValueError:
            is_json = True
    if not template or not isinstance(template, str | list):
        raise place.error(f"a prompt is text or a list of chat messages, not {template!r:.60}")
    if isinstance(template, list):
        template = [_message(*item) for item in sources.items_of(template, place)]
    prompt = Prompt(id, template, path, is_json)
    prompt.variables  # noqa: B018 (refuses bad syntax)
    return prompt


def _message(data: Any, place: Place) -> dict[str, Any]:
    message = MESSAGE.check(data, place)
    role, content = message["role"], message.get("content")
    if role not in ROLES and "{" not in role:
        raise place.at("role").error(f"unknown role {role!r}.{sources.likely(role, ROLES)}")
    if isinstance(content, str) and content.startswith(FILE):
        path = sources.find_file(content, place.at("content"))
        message["content"] = sources.read_text(path).strip()
    return message
