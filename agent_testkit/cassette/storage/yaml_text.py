"""Write JSON data as YAML that reads back exactly, with text as text.

PyYAML writes YAML 1.1, where `1e5` needs no quotes, and it escapes emoji and gives up on readable
blocks at the first tab. A cassette must survive any text, and stay reviewable.
"""

import json
import re
from typing import Any

_ODD = "\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
_NEEDS_ESCAPE = re.compile(f"[{_ODD}]")
_UNPRINTABLE = re.compile(f"[\x00-\x08\x0b-\x1f{_ODD}]")
_PLAIN_START = re.compile(r"[^\W\d]|/")
_WORDS = re.compile("true|false|null|yes|no|on|off|y|n|inf|infinity|nan|_.*", re.IGNORECASE)
_FLOW_MARKS = re.compile(r"[,\[\]{}?:]| -$")  # YAML allows `[a -]`, but our parser does not.
TOO_DEEP = re.compile(r"\n[ \t?:-]{500}")
"""A line this far in is refused on loading, so no text may be written as one."""
_FLOW_WIDTH = 100
_LONGEST_PLAIN_KEY = 900


def dump(data: dict[str, Any] | list[Any]) -> str:
    lines: list[str] = []
    _block(data, "", "", lines)
    lines.append("")
    return "\n".join(lines)


def _block(data: Any, lead: str, indent: str, lines: list[str]) -> None:
    """Write a mapping or list. Its first line starts with `lead`, the others with `indent`."""
    if isinstance(data, dict):
        for key, value in data.items():
            name = _one_line(key)
            if len(name) > _LONGEST_PLAIN_KEY:
                lines.append(f"{lead}? {name}")
                lead, name = indent, ""
            if (inline := _inline(value, indent + "  ")) is not None:
                lines.append(f"{lead}{name}: {inline}")
            else:
                lines.append(f"{lead}{name}:")
                deeper = indent if isinstance(value, list) and name else indent + "  "
                _block(value, deeper, deeper, lines)
            lead = indent
        return
    for value in data:
        if (inline := _inline(value, indent + "  ")) is not None:
            lines.append(f"{lead}- {inline}")
        else:
            _block(value, f"{lead}- ", indent + "  ", lines)
        lead = indent


def _inline(value: Any, indent: str) -> str | None:
    if isinstance(value, str):
        return _many_lines(value, indent) if "\n" in value.strip() else _one_line(value)
    if not isinstance(value, dict | list):
        return json.dumps(value)
    if isinstance(value, list) and all(type(item) in (int, float) for item in value):
        return json.dumps(value)
    items = [*value, *value.values()] if isinstance(value, dict) else value
    if any(isinstance(item, dict | list) or len(str(item)) > _FLOW_WIDTH for item in items):
        return None
    if isinstance(value, dict):
        text = "{" + ", ".join(f"{_in_flow(k)}: {_in_flow(v)}" for k, v in value.items()) + "}"
    else:
        text = "[" + ", ".join(map(_in_flow, value)) + "]"
    return text if len(text) <= _FLOW_WIDTH and "\\n" not in text else None


def _in_flow(value: Any) -> str:
    if not isinstance(value, str):
        return json.dumps(value)
    return _one_line(value, plain=not _FLOW_MARKS.search(value))


def _one_line(text: str, plain: bool = True) -> str:
    if "\n" in text or "\t" in text or _UNPRINTABLE.search(text):
        return _quoted(text)
    if (
        plain
        and _PLAIN_START.match(text)
        and not (text[-1].isspace() or text[-1] == ":" or ": " in text or " #" in text)
        and not _WORDS.fullmatch(text)
    ):
        return text
    return "'" + text.replace("'", "''") + "'"


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    return _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", quoted)


def _many_lines(text: str, indent: str) -> str:
    if re.search(r"(?m)^[ \t?:-]{100}", text):
        return _quoted(text)
    lines = text.split("\n")
    # Editors and commit hooks strip white space at line ends, so a block must not rely on any.
    if (
        text[0].isspace()
        or text.endswith("\n\n")
        or _UNPRINTABLE.search(text)
        or any(line[-1:].isspace() for line in lines)
    ):
        escaped = (_quoted(line)[1:-1] for line in lines)
        kept = ("\\" + line if line.startswith(" ") else line for line in escaped)
        return '"' + f"\\n\\\n{indent}".join(kept) + '"'
    mark = "|-" if lines[-1] else "|"
    body = lines if lines[-1] else lines[:-1]
    return "\n".join([mark, *(indent + line if line else "" for line in body)])
