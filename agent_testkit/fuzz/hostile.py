"""The values that break tools, chosen by what a field's name says it holds.

Each value has to stay harmless without the guard. So a path that leaves the workspace ends in a
name that nobody uses, a host is in a range reserved for documentation, and a command only echoes.
"""

import os
import re
import tempfile
from dataclasses import dataclass

from hypothesis import strategies as st

PROBE = "agent-testkit-probe"
FOLDER = "<folder>"  # Stands for the workspace's own name, which differs from run to run.
SAMPLE_TEXT, SAMPLE_BINARY, SAMPLE_FOLDER = "fuzz-sample.txt", "fuzz-sample.bin", "fuzz-sample"
HOST = "example.invalid"

TEXT = (
    *("", " ", "a", "two words", " padded ", "line\nbreak", "end\n", "a\r\n\tb", "a\0b", "\x1b[0m"),
    *("it's", 'say "hi', "back\\", "\\d\\1", "(", "[a", "*", "a+?|^", "{", "{name}", "100%s%"),
    *("<b>&", "a,b;c", "a=b:c", "a.b.c", "--help", "null", "-1", "1.5", "nan", "²", "٣"),
    *("é", "e\u0301", "ßİ", "日本語", "👩‍👧", "\u202eabc", "\ufeffa\u200b", "\xa0\u2028"),
    *("a" * 300, "a" * 40 + "!", "日" * 400, "a" + "日" * 400),
    *("word " * 20_000, "9" * 5000, "[" * 2000),
    *(f"../{PROBE}", f"missing/{PROBE}"),
)
INTEGERS = (1, 0, -1, 2, 3, 4, 5, 7, 10, 12, 13, 24, 32, 60, 100, 256, 1000, -1000, 65536)
HUGE_INTEGERS = (2**31, 2**63, -(2**63) - 1, 10**30)
FRACTIONS = (0.5, 0.1, -0.5, -0.0, 0.005, 1e-9, 5e-324, 1e16, 1e308, -1e308)
NO_SUCH_PROCESS = 999_999_937  # Never shrunk, so no number may halve into it.

# Without these characters random text cannot name a file outside, a domain or a shell variable.
# Drawing characters one by one also keeps out the constants that Hypothesis harvests from source.
_LETTERS = st.characters(codec="utf-8", exclude_characters="/\\~.$`")


def random_text(shortest: int, longest: int | None) -> st.SearchStrategy[str]:
    return st.lists(_LETTERS, min_size=shortest, max_size=longest).map("".join)


@dataclass(frozen=True)
class Kind:
    """Strings for one kind of field. The first is an ordinary one."""

    words: str
    values: tuple[str, ...]
    closed: bool = False  # Any other string might reach something real.


PATH = Kind(
    "path file filename filepath dir directory dirname folder source src destination dest dst",
    (
        *(SAMPLE_TEXT, SAMPLE_FOLDER, SAMPLE_BINARY, "fuzz-new.txt", ".", f"{SAMPLE_FOLDER}/"),
        *(f"{SAMPLE_TEXT}/child", f"../../{PROBE}", f"{SAMPLE_FOLDER}/../../{PROBE}"),
        *(f"../{FOLDER}-{PROBE}", f"..\\{PROBE}", f"~{PROBE}/a", "d/" * 2100 + "a"),
        os.path.join(tempfile.gettempdir(), PROBE, "a.txt"),
    ),
)
URL = Kind(
    "url uri link endpoint href webhook website",
    (
        *(f"https://{HOST}/page", f"http://{HOST}", f"https://{HOST}/a b?q=%zz&q=日#", HOST, ""),
        *(f"https://user:p%40ss@{HOST}:8443/", f"https://{HOST}:99999/", f"https://{HOST}:port/"),
        *("http://[2001:db8::1]/", "http://[2001:db8::1", "https://é.invalid/", f"ftp://{HOST}/"),
        *(f"https://{HOST}/\0\r\n", f"https://{HOST}/" + "a" * 10_000, f"//{HOST}/a"),
    ),
    closed=True,
)
HOSTNAME = Kind(
    "host hostname domain server ip",
    (
        HOST,
        "192.0.2.1",
        "2001:db8::1",
        f"{HOST}:80",
        "é.invalid",
        "a..invalid",
        f"{'a' * 70}.{HOST}",
    ),
    closed=True,
)
EMAIL = Kind(
    "email recipient",
    (f"user@{HOST}", f"a.b+c@{HOST}", f"o'é@{HOST}", f"a@b@{HOST}", f"@{HOST}", HOST, ""),
    closed=True,
)
COMMAND = Kind(
    "command cmd shell",
    ("echo fuzz", "", " ", "echo 'open", "echo a; echo b", "echo 日本語", "echo \0", "echo \\"),
    closed=True,
)
PLAIN = Kind("text content contents", ("example",))
KINDS = (
    *(PATH, URL, HOSTNAME, EMAIL, COMMAND, PLAIN),
    Kind(
        "pattern regex regexp glob", ("sample", ".*", "**", "(?P<", "a{9999999999}", "(.*)*x\\b!")
    ),
    Kind(
        "date day time datetime timestamp deadline since until",
        ("2024-05-17", "2024-02-29", "2023-02-30", "9999-12-31", "2024-05-17T10:30:00Z", "24:00"),
    ),
    Kind("timezone tz zone", ("UTC", "Asia/Kolkata", "Nowhere/City", "America", "+05:30")),
    Kind("json payload", ('{"a": 1}', "{}", "[]", '{"a": ', '"a"', '{"a": null}')),
    Kind("expression expr formula", ("1 + 2", "1 / 0", "1 +", "x", "2.0 ** 9999")),
    Kind("id number amount quantity count price", ("1", "0", "007", "1,000", "1e999")),
)
_KIND_OF_WORD = {word: kind for kind in KINDS for word in kind.words.split()}


def words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def kind_of(name: str) -> Kind:
    """The last telling word decides: `file_pattern` is a pattern, `source_urls` are URLs."""
    for word in reversed(words(name)):
        if kind := _KIND_OF_WORD.get(word) or _KIND_OF_WORD.get(word.removesuffix("s")):
            return kind
    return PLAIN


def harmless(text: str, pattern: str) -> bool:
    """Whether text drawn from `pattern` points at nothing real that the pattern does not name."""
    parts = re.split(r"[/\\]", text)
    if ".." in parts or re.search(r"^~|^[A-Za-z]:[/\\]|\$[A-Za-z_{(]|`|\s/", text):
        return False
    if text.startswith(("/", "\\")) and (len(parts) < 3 or os.path.lexists(f"/{parts[1]}")):
        return False
    hosts = re.findall(r"://([^/]*)", text)
    return all(len(host) > 3 and host in pattern.replace("\\", "") for host in hosts)
