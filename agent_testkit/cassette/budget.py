"""Keep a recording from running up a bill."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from agent_testkit.cassette.ambient import environment
from agent_testkit.cassette.prices import price
from agent_testkit.cassette.traffic.exchange import (
    Exchange,
    Request,
    canonical,
    digest,
    model_asked,
)
from agent_testkit.settings import Settings

_LEDGER = "AGENT_TESTKIT_LEDGER"
_spent: list[tuple[int, float]] = []


@contextmanager
def shared_ledger() -> Iterator[None]:
    """Make the caps hold for this process and those that it starts, together."""
    with tempfile.TemporaryDirectory() as folder:
        ledger = Path(folder, "ledger")
        ledger.touch()
        with environment({_LEDGER: str(ledger)}):
            yield


def is_only_writer(path: Path) -> bool:
    """Whether no other process of this run has written the cassette at `path`."""
    if not (ledger := os.environ.get(_LEDGER)):
        return True
    claim = Path(ledger).with_name(digest(os.fsencode(path)).hex())
    with suppress(FileExistsError), claim.open("x") as file:
        file.write(str(os.getpid()))
    return claim.read_text() == str(os.getpid())


def refusal(request: Request, live_calls: int, settings: Settings) -> str | None:
    """Why this model call must not go live, if it must not."""
    if live_calls >= settings.max_live_calls:
        return (
            f"Stopped before live model call {live_calls + 1}: max_live_calls is "
            f"{settings.max_live_calls}. If the agent is not in a loop, raise that setting."
        )
    if settings.max_run_tokens is None and settings.max_run_usd is None:
        return None
    tokens, usd = _total()
    if settings.max_run_tokens is not None and tokens >= settings.max_run_tokens:
        return f"Stopped: {tokens} tokens are used; max_run_tokens is {settings.max_run_tokens}."
    if settings.max_run_usd is None:
        return None
    if price(model := model_asked(request), 0, 0) is None:
        return f"Stopped: max_run_usd is set, but {model!r} has no known price. Use max_run_tokens."
    if usd >= settings.max_run_usd:
        return f"Stopped: this run has spent ${usd:.4f}; max_run_usd is {settings.max_run_usd}."
    return None


def charge(exchange: Exchange, settings: Settings) -> None:
    usage, request = exchange.usage, exchange.request
    unlimited = settings.max_run_tokens is None and settings.max_run_usd is None
    if unlimited or usage is None or exchange.reply.status != 200 or request.wire is None:
        return
    read, written = usage.input, usage.output
    if read is None or written is None:  # A stream without usage figures is not free.
        read = sum(len(canonical(part.data)) for part in (request.body, *request.messages())) // 3
        written = len(exchange.reply.answer(request.wire).text.encode()) // 3
    usd = price(model_asked(request), read, written, usage.cached) or 0.0
    if ledger := os.environ.get(_LEDGER):
        with open(ledger, "a") as file:
            file.write(f"{read + written} {usd}\n")
    else:
        _spent.append((read + written, usd))


def _total() -> tuple[int, float]:
    spent = _spent
    if ledger := os.environ.get(_LEDGER):
        lines = map(str.split, Path(ledger).read_text().splitlines())
        spent = [(int(tokens), float(usd)) for tokens, usd in lines]
    return sum(tokens for tokens, _ in spent), sum(usd for _, usd in spent)
