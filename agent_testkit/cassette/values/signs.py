"""How a credential or an account id gives itself away: by its shape, its name or its place."""

import re
from base64 import b64decode
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Literal

KEY_SHAPES = re.compile(
    r"(?:sk-[\w*-]{20,}|(?:gsk|hf|r8|ek|npm|pcsk|nvapi)_[A-Za-z0-9_]{24,}"
    r"|(?:xai|pplx|tvly|nvapi|glpat|xox[abeprs])-[\w-]{20,}|lsv2_[a-z]{2}_\w{20,}"
    r"|(?:gh[opsur]|github_pat|[sr]k_live|[sr]k_test|whsec)_\w{20,}|ya29\.[\w.-]{20,}"
    r"|eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*"
    # These two could turn up by chance inside base64, which a key is never followed by.
    r"|(?:AIza[\w-]{35}|A[KS]IA[A-Z0-9]{16})(?![A-Za-z0-9]|[A-Za-z0-9+/]{24})"
    r"|-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s\\+/=:,]*(?:-----END [A-Z ]*PRIVATE KEY-----)?)",
    re.ASCII,
)
WORDS = re.compile(r"[a-z]{1,20}(?:[_-][a-z]{1,20})+")  # As in sk-learn-classification-tutorial.
IN_CONTEXT = [
    re.compile(r"/(?:services/T\w+/B\w+/|api/webhooks/\d+/|bot\d+:)([\w-]{20,})", re.ASCII),
    re.compile(r"://[^/\s:@\"]*:([^/\s@\"]+)@"),
    re.compile(r"Bearer ((?=[\w.~+/-]*\d)[\w.~+/-]{20,}=*)", re.ASCII),
    re.compile(r"(?i); ?(?:AccountKey|SharedAccessKey|Password|Pwd)=([^;\s\"\\]{8,})"),
    # Source code is as likely here, so it has to hold a digit, and no dot or bracket.
    re.compile(r"password=((?=[^\s&]{0,99}\d)[\w!#%*+/=@^~-]{8,}+)(?![(\[]|\.\w)", re.ASCII),
    re.compile(r"sig=(?<=[?&;6]sig=)([\w%/+=]{20,})", re.ASCII),  # Also after &amp; and \u0026.
    re.compile(r"X-(?:Amz|Goog)-(?:Signature|Credential|Security-Token)=([\w%/+=.-]+)", re.ASCII),
]
ACCOUNTS = [
    re.compile(r"projects/([\w.:-]+)/locations/", re.ASCII),
    re.compile(r"arn(?::|%3A)aws[\w-]*(?:(?::|%3A)[\w-]*?){2}(?::|%3A)(\d{12})", re.ASCII),
    # Cloudflare and Azure. Under these words alone, most services keep their customers' records.
    re.compile(r"/client/v4/accounts/([0-9a-f]{32})/"),
    re.compile(r"/subscriptions/([0-9a-f-]{36})/(?:resource[Gg]roups|providers)/"),
    re.compile(r"org-(?=[a-z0-9]*[A-Z])[A-Za-z0-9]{24}\b", re.ASCII),
    re.compile(r"proj_(?=[a-z0-9]*[A-Z])[A-Za-z0-9]{24}\b", re.ASCII),
]
_FIELD = (
    r"(?:x[-_])?api[-_]?(?:key|token|secret)|(?:access|refresh|id|auth|session|subject)[-_]?token"
    r"|client[-_]?(?:secret|assertion)|secret[-_]?access[-_]?key|access[-_]?key(?:[-_]?id)?"
    r"|(?:secret|private|subscription|app)[-_]?key|passw(?:or)?d"
    r"|x-(?:amz|goog)-(?:signature|credential|security-token|date)"
)
_CREDENTIAL_FIELD = re.compile(rf"{_FIELD}|authorization(?:_token)?", re.IGNORECASE)
_MAYBE_FIELD = re.compile(
    r"(?!.*(?:page|next|cursor|continu|sync)).*(?:token|secret|(?:api|auth|licen[sc]e|user)[-_]?key)"
    r"|.*passw(?:or)?d(?:_?confirm(?:ation)?|\d)?"
    r"|key|auth|sig|signature|appid|jwt|assertion|code_verifier",
    re.IGNORECASE,
)
_LIKELY = (
    r"(?:(?:api|app|bearer|bot|client|oauth|security|service|user)[-_]?)?token"
    r"|\w{0,20}(?:(secret)|passw(?:or)?d)"
)
# In JSON, which may be inside JSON, or in XML; or after `=`, where source code is as likely, so
# that it has to hold a digit.
_ISSUED = re.compile(
    rf"""\b(?:({_FIELD})|{_LIKELY})(?:(?:\\*"\s*:\s*\\*"|>)((?:[^"<\s\\]|\\+/)++)"""
    r"""|=((?=[\w.~+/%-]*\d)[\w.~+/%=-]+))""",
    re.IGNORECASE,
)
SECRET_VARIABLE = re.compile(
    r"(?:(?:^|_)(?:KEY|PASS|PWD(?<!^PWD)|PAT|AUTH|DSN|WEBHOOK(?:_URL)?)|(?:API|ACCESS|SECRET)KEY|TOKEN"
    r"|SECRET|PASSW(?:OR)?D|PASSPHRASE|CREDENTIAL)(?:_ID|_BEDROCK|_BASE|S?_?\d*)$",
    re.IGNORECASE,
)
ACCOUNT_VARIABLE = re.compile(
    r"(?:^|_)(?:ORG_ID|ORGANIZATION(?:_ID)?|ACCOUNT(?:_ID)?|PROJECT_ID)$", re.IGNORECASE
)
_TIME = re.compile(r"\d{4}-\d\d-\d\dT")
_MIXED = re.compile(r"(?>.*?[A-Za-z]\d){3}")
_LETTERS_AND_DIGITS = re.compile(r"(?=.*\d)(?=.*[A-Za-z])")


@lru_cache(maxsize=1024)
def field_role(name: str) -> Literal["credential", "maybe", "data"]:
    """What a query, form or JSON field holds. For "maybe", its value has to decide."""
    if _CREDENTIAL_FIELD.fullmatch(name):
        return "credential"
    return "maybe" if _MAYBE_FIELD.fullmatch(name) else "data"


def is_distinctive(value: str) -> bool:
    """Whether a credential can be told from ordinary words, as "ollama" or "test" cannot."""
    if " " in value or value.isdigit():
        return len(value) >= 12
    return len(value) >= 12 or (len(value) >= 8 and bool(_LETTERS_AND_DIGITS.match(value)))


def looks_random(value: str) -> bool:
    """Whether a value in an unknown place is more likely a key than data."""
    return bool(re.fullmatch(r"[\w+/=-]{20,}", value, re.ASCII) and _MIXED.match(value))


def in_header(name: str, value: str) -> Iterator[str]:
    """The secrets in a header or field that carries a credential."""
    if "cookie" in name.lower():
        for cookie in value.split(";")[: 1 if name.lower() == "set-cookie" else None]:
            text = cookie.partition("=")[2].strip(' "')
            if len(text) >= 24 or any(map(str.isdigit, text)):  # Else a choice, such as a zone.
                yield text
        return
    scheme, _, token = value.rpartition(" ")
    yield token
    if "pass" in name.lower():
        yield value
    if scheme.lower() == "basic":
        with suppress(ValueError):
            user, _, password = b64decode(token).decode().partition(":")
            yield password or user


def in_named_fields(text: str) -> Iterator[str]:
    """The tokens and passwords in a text, such as the reply of a login service."""
    for is_certain, may_be_a_name, quoted, bare in _ISSUED.findall(text):
        value = (quoted or bare).replace("\\", "")
        is_likely = _LETTERS_AND_DIGITS.match(value) and not _TIME.match(value)
        if is_certain or (_MIXED.match(value) if may_be_a_name else is_likely):
            yield value
