"""Names for cases, prompts, providers and their cassettes."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import orjson


def numbered(names: Iterable[str]) -> list[str]:
    """The names made unique: the second `a` becomes `a #2`."""
    seen: Counter[str] = Counter()
    unique = []
    for name in names:
        seen[name] += 1
        while seen[name] > 1:
            name = f"{name} #{seen[name]}"
            seen[name] += 1
        unique.append(name)
    return unique


def fingerprint(data: Any) -> str:
    """Twelve hex digits that depend on plain data, but not on the order of its keys."""
    try:
        text = orjson.dumps(data, option=orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS)
    except TypeError:  # An integer of more than 64 bits.
        text = ascii(data).encode()
    return blake2b(text, digest_size=6).hexdigest()


@lru_cache(maxsize=256)
def file_name(name: str) -> str:
    """A name that every file system takes, and that differs whenever `name` does."""
    slug = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:40]
    return name if slug == name else f"{slug}-{fingerprint(name)[:6]}".lstrip("-")
