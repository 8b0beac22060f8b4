"""Seeded changes to a text that keep its meaning."""

import re
from collections.abc import Callable
from random import Random

# What a careless typist would still get right: quotations, code, and any token with a digit or
# with punctuation inside it, such as an amount, a path or an address.
_EXACT = re.compile(
    r"(```.*?```|`[^`\n]*`|\"[^\"\n]*\"|“[^“”\n]*”|「[^「」\n]*」|(?<!\w)'[^'\n]*'(?!\w)"
    r"|(?<![!-~])(?=[!-~]*(?:\d|[/\\_@=<>{}]|\w[.:]\w))[!-~]*[^\s.,!?;:\x80-\U0010ffff])",
    re.DOTALL,
)
_LONG_WORD = re.compile(r"\b[a-zà-öø-ÿа-яα-ω]{5,}\b")  # Capitalised words may be names.
_HALF_WIDTH = str.maketrans({"，": ",", "、": ",", "？": "?", "！": "!", "：": ":", "；": ";"})


def _in_prose(text: str, change: Callable[[str], str]) -> str:
    parts = _EXACT.split(text)
    parts[::2] = map(change, parts[::2])
    return "".join(parts)


def typos(text: str, random: Random) -> str:
    """Swap or double an inner letter, in one long word of every five."""
    count = sum(len(_LONG_WORD.findall(part)) for part in _EXACT.split(text)[::2])
    chosen = set(random.sample(range(count), (count + 4) // 5))
    order = iter(range(count))

    def slip(match: re.Match[str]) -> str:
        word = match[0]
        if next(order) not in chosen:
            return word
        at = random.randrange(1, len(word) - 2)
        if word[at] == word[at + 1] or random.random() < 0.5:
            return word[: at + 1] + word[at:]
        return word[:at] + word[at + 1] + word[at] + word[at + 2 :]

    return _in_prose(text, lambda prose: _LONG_WORD.sub(slip, prose))


def case(text: str, random: Random) -> str:
    """All in capitals, or all in small letters."""
    changed = [_in_prose(text, change) for change in (str.upper, str.lower)]
    return random.choice([option for option in changed if option != text] or [text])


def spacing(text: str, random: Random) -> str:
    """Extra spaces between words, after Chinese or Japanese punctuation, and at the end."""

    def widen(gap: re.Match[str]) -> str:
        return gap[0] + " " * random.choice((0, 1, 2))

    return _in_prose(text, lambda prose: re.sub(r"(?<=\S) |[，。、！？]", widen, prose)) + " "


def punctuation(text: str, random: Random) -> str:
    """Drop, add or repeat the closing mark, and write full-width marks as ASCII."""
    body = text.rstrip()
    last, tail = body[-1:], text[len(body) :]
    if last in (".", "。"):
        body = body[:-1] + random.choice(("", "..."))
    elif last in ("?", "!", "？", "！"):
        body += last * random.choice((1, 2))
    elif _EXACT.split(body)[-1][-1:].isalpha():
        body += "."
    return _in_prose(body, lambda prose: prose.translate(_HALF_WIDTH)) + tail


CHANGES = {change.__name__: change for change in (typos, case, spacing, punctuation)}


def perturb(text: str, change: str, seed: int = 0) -> str:
    """The same text, change and seed always give the same result, so that recordings replay."""
    return CHANGES[change](text, Random(f"{seed}:{change}:{text}"))
