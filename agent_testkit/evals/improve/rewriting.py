"""Ask for a better prompt, and hold the answer to the template's variables."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson

from agent_testkit.evals import templates
from agent_testkit.evals.improve.append_list import to_yaml
from agent_testkit.evals.names import file_name, fingerprint
from agent_testkit.evals.prompts import Prompt
from agent_testkit.results.evals import write_whole

_TAG = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_REPLY = re.compile(r".*<new_prompt>(.*?)(?:</new_prompt>|\Z)", re.DOTALL)
_SHOWN = 2000


def _editable(chat: list[dict[str, Any]]) -> int:
    """The first system message of a chat or, if it has none, the last user message."""
    texts = [(at, m["role"]) for at, m in enumerate(chat) if isinstance(m.get("content"), str)]
    system = [at for at, role in texts if role in ("system", "developer")]
    user = [at for at, role in texts if role == "user"]
    if not system and not user:
        raise ValueError("The chat has no system or user message in plain text to improve")
    return system[0] if system else user[-1]


def text_of(prompt: Prompt) -> str:
    """The part of the prompt that the search rewrites."""
    if prompt.is_json:
        raise ValueError(
            f"{prompt.id} is a chat only once it is filled in, so it cannot be rewritten safely. "
            "Write it as text, or as a plain list of messages."
        )
    if isinstance(prompt.template, str):
        return prompt.template
    return str(prompt.template[_editable(prompt.template)]["content"])


def with_text(prompt: Prompt, text: str) -> Prompt:
    if text == text_of(prompt):
        return prompt
    changed = replace(prompt, id=f"optimized-{fingerprint(text)[:8]}", template=text)
    if isinstance(prompt.template, str):
        return changed
    chat = [dict(message) for message in prompt.template]
    chat[_editable(chat)]["content"] = text
    return replace(changed, template=chat)


def request(text: str, examples: Sequence[Mapping[str, str]]) -> str:
    """Each example has a case's `inputs`, the `output` and the checks' `feedback`."""
    tried = "\n\n".join(
        "\n".join(f"{name}: {value[:_SHOWN]}" for name, value in example.items())
        for example in examples
    )
    tags = " ".join(dict.fromkeys(_TAG.findall(text)))
    keep = "Use no placeholders."
    if tags:
        keep = (
            f"Keep these placeholders exactly, and add no others: {tags}. A placeholder is "
            "replaced by the whole text of an input, so do not use it as a word in a sentence."
        )
    return (
        f"A model was given this prompt:\n<prompt>\n{text}\n</prompt>\n\n"
        f"Here is what it answered for some inputs, and what the checks said:\n\n{tried}\n\n"
        "Rewrite the prompt so that the answers pass the checks, also for inputs not shown here. "
        "The model sees only the prompt, so the prompt itself must tell it the task, the rules "
        f"and the exact form of the answer. Do not copy the examples. {keep}\n\n"
        "First say in one sentence how the outputs differ from what the checks want. Then write "
        "the whole new prompt, with an instruction that fixes this, between <new_prompt> and "
        "</new_prompt>."
    )


def _tags(text: str) -> set[str]:
    return {"".join(tag.split()) for tag in _TAG.findall(text)}


def proposal(reply: str, current: str) -> str | None:
    """The prompt in a model's reply, or None if it does not have the current one's template tags.

    Models often rewrite the instruction and forget the input, so a forgotten variable is put
    back. A new tag is never let in: it could read the expected answer, or the environment.
    """
    found = _REPLY.match(reply)
    text = re.sub(r"</?prompt>", "", found[1]).strip() if found else ""
    if not text:
        return None
    for tag in _TAG.findall(current):
        name = re.fullmatch(r"\{\{\s*(\w+)\s*(\|.*)?\}\}", tag)
        if name and not _tags(tag) <= _tags(text):
            text += f"\n\n{name[1]}: {tag}"
    try:
        same = templates.variables(text) == templates.variables(current)
    except templates.TemplateError:
        return None
    return text if same and _tags(text) == _tags(current) else None


def save_beside(original: Prompt, improved: Prompt, suite: Path) -> Path:
    """Write the new prompt next to the old one, and never over another."""
    source = original.path or suite.with_name(f"{file_name(original.id)}.txt")
    suffix = source.suffix.lower()
    if isinstance(improved.template, str):
        content = (improved.template + "\n").encode()
        if suffix not in (".txt", ".md", ".j2") or (suffix == ".txt" and b"---" in content):
            suffix = ".md"  # In a .txt file, a line of dashes starts another prompt.
    elif suffix in (".yaml", ".yml"):
        content = to_yaml(improved.template).encode()
    else:
        suffix, content = ".json", orjson.dumps(improved.template, option=orjson.OPT_INDENT_2)
    path, number = source.with_name(f"{source.stem}.optimized{suffix}"), 1
    while path.exists() and path.read_bytes() != content:
        number += 1
        path = source.with_name(f"{source.stem}.optimized-{number}{suffix}")
    write_whole(path, content)
    return path
