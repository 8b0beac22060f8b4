"""The recorders under comparison, and how they are timed side by side."""

import gc
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import cassetter
import httpx2
import vcr

from agent_testkit import use_cassette
from benchmarks.traffic import Call
from tests.kit.stub import Stub

# What the OpenAI SDK sends beside the body.
HEADERS = {
    "content-type": "application/json",
    "authorization": "Bearer made-up-key-0123456789",
    "accept": "application/json",
} | {f"x-stainless-{name}": "1" for name in ("lang", "os", "arch", "runtime", "retry-count")}
RECORDERS = {
    "ours": lambda path, mode: use_cassette(
        path, mode, **({"max_live_calls": 10**6} if mode != "none" else {})
    ),
    "vcrpy": lambda path, mode: vcr.use_cassette(str(path), record_mode=mode),
    "cassetter": lambda path, mode: cassetter.use_cassette(path, record_mode=mode),
    "vcrpy+body": lambda path, mode: vcr.use_cassette(
        str(path), record_mode=mode, match_on=["method", "uri", "body"]
    ),
    "cassetter+body": lambda path, mode: cassetter.use_cassette(
        path, record_mode=mode, match_on=["method", "uri", "json_body"]
    ),
}
TOOLS = ("ours", "vcrpy", "cassetter")
CLIENT = httpx2.Client(headers=HEADERS, trust_env=False)


def file_of(folder: Path, recorder: str) -> Path:
    return folder / f"{recorder.partition('+')[0]}.yaml"


def send(url: str, traffic: list[Call]) -> list[bytes]:
    """Bodies are encoded beforehand, since that is the client's work under any recorder."""
    return [
        CLIENT.request(call.method, url + call.path, content=call.body).content for call in traffic
    ]


def record(folder: Path, traffic: list[Call], run: Callable[[str], object] | None = None) -> str:
    """Record with each tool. Returns the stub's address, at which nothing listens any more."""
    with Stub() as stub:
        for name in TOOLS:
            replies = iter(traffic)
            stub.respond = lambda request, replies=replies: next(replies).respond()
            with RECORDERS[name](file_of(folder, name), "all"):
                run(stub.url) if run else send(stub.url, traffic)
    return stub.url


def in_turns(
    jobs: dict[str, Callable[[], object]], seconds: float, clock=time.process_time
) -> dict[str, float]:
    """Median times. The jobs alternate until time is up; a slow one sits out rounds."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    gc.collect()
    gc.freeze()
    end = time.perf_counter() + seconds
    while time.perf_counter() < end or len(times[next(iter(jobs))]) < 5:
        for name, job in jobs.items():
            if len(times[name]) < 1 or sum(times[name]) < seconds / len(jobs) or "+" not in name:
                gc.collect()
                start = clock()
                job()
                times[name].append(clock() - start)
    return {name: median(samples[1:] or samples) for name, samples in times.items()}
