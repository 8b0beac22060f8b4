"""Append to the list in a YAML, JSON or JSONL text. Comments and layout stay as they are."""

import json
import re
from collections.abc import Sequence
from typing import Any

import yaml

Items = Sequence[dict[str, Any]]
_FIRST_LINE = re.compile(r"^(?![ \t]*(?:#|%|---\s|\r?$))( *)(\S)", re.MULTILINE)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True  # An anchor's name could clash with one in the file.


def _text_node(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """PyYAML leaves bare some texts that YAML 1.2 reads as numbers, such as 1e3."""
    style = None if text[:1].isalpha() else "'"
    if re.search("[\x85\u2028\u2029]", text):
        style = '"'
    elif "\n" in text:
        style = '"' if text[0].isspace() or text[-1].isspace() else "|"
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _text_node)


def to_yaml(items: Items) -> str:
    return yaml.dump(list(items), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10**9)


def end_line(text: str, newline: str) -> str:
    return text + newline if text and not text.endswith(("\n", "\r")) else text


def _indented(text: str, indent: str, newline: str) -> str:
    lines = text.rstrip("\n").split("\n")
    return newline.join(line and indent + line for line in lines)


def append_lines(text: str, items: Items, newline: str) -> str:
    lines = (json.dumps(item, ensure_ascii=False) + newline for item in items)
    return end_line(text, newline) + "".join(lines)


def append_json(text: str, items: Items, newline: str) -> str:
    text = text if text.strip() else "[]" + newline
    if text.lstrip().startswith("["):
        return _into_brackets(text, text.index("["), text.rindex("]"), items, newline)
    return _into_node(text, items, newline)


def append_yaml(text: str, items: Items, newline: str) -> str:
    first = _FIRST_LINE.search(text)
    if first and first[2] != "-":
        return _into_node(text, items, newline)
    closing = re.search(r"^(\.\.\.|---)\s*\Z", text, re.MULTILINE) if first else None
    end = closing.start() if closing else len(text)
    return _into_block(text, end, first[1] if first else "", items, newline)


def _into_node(text: str, items: Items, newline: str) -> str:
    """Find the list with the slow parser, which alone knows positions. JSON may hold tabs."""
    try:
        node: Any = yaml.compose(text.replace("\t", " "), yaml.SafeLoader)
    except yaml.YAMLError as error:
        raise ValueError(f"Cannot find the end of the list of tests: {error}") from None
    indent = ""
    if isinstance(node, yaml.MappingNode):
        key, node = next(pair for pair in node.value if pair[0].value == "tests")
        indent = " " * (key.start_mark.column + 2)
    start, end = node.start_mark.index, node.end_mark.index
    if not isinstance(node, yaml.SequenceNode):  # `tests:` with nothing under it
        line_end = text.find("\n", end) + 1 or len(text)
        return _into_block(text, line_end, indent, items, newline)
    if node.flow_style:
        return _into_brackets(text, start, end - 1, items, newline)
    dash = re.compile(r"^( *)-", re.MULTILINE).search(text, text.rfind("\n", 0, start) + 1)
    indent = dash[1] if dash else indent
    lines = text[:end].splitlines(keepends=True)
    # Blank lines and comments between the last test and the next key belong to that key.
    while re.fullmatch(rf"\s*| {{0,{len(indent)}}}#.*\s*", lines[-1]):
        end -= len(lines.pop())
    return _into_block(text, end, indent, items, newline)


def _into_block(text: str, at: int, indent: str, items: Items, newline: str) -> str:
    block = _indented(to_yaml(items), indent, newline) + newline
    return end_line(text[:at], newline) + block + text[at:]


def _into_brackets(text: str, start: int, close: int, items: Items, newline: str) -> str:
    body = text[:close].rstrip()
    gap = text[len(body) : close]
    comma = "" if body.endswith(("[", ",")) else ","
    laid_out = re.compile(r"\[\s*\n([ \t]*)\S").match(text, start)
    if body.endswith("["):
        outer = re.split(r"\S", text[text.rfind("\n", 0, start) + 1 : start + 1])[0]
        indent, gap = outer + "  ", newline + outer
    elif laid_out:
        indent = laid_out[1]
    else:
        added = ", ".join(json.dumps(item, ensure_ascii=False) for item in items)
        return f"{body}{comma} {added}{gap}{text[close:]}"
    step = indent.removeprefix(gap.lstrip("\r\n")) or "  "
    added = ",\n".join(json.dumps(item, ensure_ascii=False, indent=step) for item in items)
    return body + comma + newline + _indented(added, indent, newline) + gap + text[close:]
