"""Line numbers in YAML and JSON. The fast parser keeps none, so errors ask this slower one."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import yaml

from agent_testkit.evals.sources import RESPELT

_CODE = r"[0+]\d+"
_ON_TEXT = re.compile(r"(not-)?(i?contains(-all|-any)?|equals|starts-with|regex|levenshtein)")


@lru_cache(maxsize=4)
def _tree(text: str) -> yaml.Node | None:
    try:
        tree: yaml.Node | None = yaml.compose(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError:
        return None
    return tree


def line_of(text: str, keys: Sequence[str | int]) -> int:
    """The line of the deepest of `keys` that the document has."""
    node = _tree(text)
    line = node.start_mark.line if node else 0
    for key in keys:
        if isinstance(node, yaml.SequenceNode) and isinstance(key, int) and key < len(node.value):
            name = node = node.value[key]
        elif isinstance(node, yaml.MappingNode) and (
            pairs := [pair for pair in node.value if pair[0].value == str(key)]
        ):
            name, node = pairs[0]
        else:
            break
        line = name.start_mark.line
    return int(line) + 1


def misreads(text: str) -> Iterator[tuple[int, str]]:
    """The lines whose YAML meaning is not what their writer meant, and why."""
    tree = _tree.__wrapped__(text)  # Not kept: the file may be sound, and large.
    waiting = [tree] if tree else []
    visited = set()
    while waiting:
        node = waiting.pop()
        if id(node) in visited:
            continue
        visited.add(id(node))
        if not node.tag.startswith("tag:yaml.org,2002:") or "python/" in node.tag:
            problem = f"the YAML tag {node.tag} is not allowed. Quote text that starts with `!`."
            yield node.start_mark.line + 1, problem
        if isinstance(node, yaml.SequenceNode):
            waiting += reversed(node.value)
        elif isinstance(node, yaml.MappingNode):
            yield from _respelt(node)
            names = set()
            for key, _ in node.value:
                line = key.start_mark.line + 1
                if not isinstance(key, yaml.ScalarNode):
                    yield line, "quote a value that starts with `{{`: YAML reads it as a mapping"
                elif key.value in names:
                    yield line, f"the key {key.value!r} appears twice"
                else:
                    names.add(key.value)
            waiting += [value for _, value in reversed(node.value)]


def _respelt(mapping: yaml.MappingNode) -> Iterator[tuple[int, str]]:
    """Bare texts that YAML would change: `1.50` in a check on text, or `02134` as a variable."""
    parts = {key.value: value for key, value in mapping.value if isinstance(key.value, str)}
    suspects = []
    if "value" in parts and "type" in parts and _ON_TEXT.fullmatch(str(parts["type"].value)):
        value, kind = parts["value"], parts["type"].value
        listed = isinstance(value, yaml.SequenceNode) and not kind.endswith("equals")
        suspects += [(item, RESPELT) for item in (value.value if listed else [value])]
    if isinstance(parts.get("vars"), yaml.MappingNode):
        suspects += [(value, _CODE) for _, value in parts["vars"].value]
    for node, pattern in suspects:
        if (
            isinstance(node, yaml.ScalarNode)
            and not node.style
            and re.fullmatch(pattern, node.value)
        ):
            yield (
                node.start_mark.line + 1,
                f"quote {node.value}: YAML would change how it is written",
            )
