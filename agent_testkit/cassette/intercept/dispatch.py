"""Decide what happens to a request that a client hook has caught."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NoReturn
from urllib.parse import urlsplit

from agent_testkit.cassette.errors import CassetteMismatch
from agent_testkit.cassette.intercept import routing, side_traffic
from agent_testkit.cassette.intercept.calls import Playback, Tap
from agent_testkit.cassette.traffic.exchange import Headers
from agent_testkit.cassette.traffic.hosts import is_allowed
from agent_testkit.settings import Project
from agent_testkit.wire import detect


@dataclass
class NoCassette:
    """The rule for code outside any cassette: no model calls."""

    advice: str
    project: Project
    offline: bool = False
    """Tracing uploads are dropped too."""
    failure: CassetteMismatch | None = None

    def refuse(self, method: str, url: str) -> NoReturn:
        __tracebackhide__ = True
        error = CassetteMismatch(
            f"A model call outside any cassette: {_label(method, url)}\n{self.advice}"
        )
        self.failure = self.failure or error
        raise error


rules: list[NoCassette | None] = [None]
"""The last one is in force."""


def is_watching() -> bool:
    """False where a hook can call the real client at once."""
    return not routing.passing.get() and bool(routing.open_jobs or rules[-1] or routing.job.get())


def dispatch(method: str, url: str, headers: Headers, body: bytes) -> Playback | Tap | None:
    """A reply to play, a tap for a call to record, or None for one that is not ours."""
    __tracebackhide__ = True
    job, rule = routing.current_job(), rules[-1]
    cassette = job.cassette if job else None
    owner = cassette or rule
    allowed = owner.project.settings.allow_hosts if owner else ()
    if allowed and is_allowed(*_address(url), allowed, exactly=_is_to_model(method, url, body)):
        return None
    if kind := side_traffic.kind_of(url, headers):
        if cassette and cassette.replaying and kind == "tokenizer":
            cassette.mismatch(
                f"A tokenizer is being downloaded: {url}\nRecording saves it in the folder "
                f"{side_traffic.TOKENIZER_FOLDER}, beside the cassettes. Commit that folder."
            )
        offline = cassette.replaying if cassette else rule and rule.offline and kind == "tracing"
        return Playback(side_traffic.offline_reply(kind)) if offline else None
    if job and not job.cassette.closed:
        return job.cassette.answer(job, method, url, headers, body)
    to_model = _is_to_model(method, url, body)
    if cassette and (to_model or cassette.replaying):
        raise CassetteMismatch(
            f"{_label(method, url)} came after {cassette.path} had closed, from a thread or task "
            "that started under it. Wait for that work before the test ends."
        )
    if not job and routing.open_jobs:
        routing.open_jobs[-1].cassette.mismatch(
            f"{_label(method, url)} came from a thread that belongs to none of the cassettes "
            "that are open. Start the thread inside the cassette."
        )
    if rule and to_model:
        rule.refuse(method, url)
    return None


def _is_to_model(method: str, url: str, body: bytes) -> bool:
    wire = detect(method, url)
    return wire is not None and (not wire.needs_model or b'"model"' in body)


@lru_cache(maxsize=256)
def _address(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def _label(method: str, url: str) -> str:
    return f"{method} {_address(url)[0]}{urlsplit(url).path}"
