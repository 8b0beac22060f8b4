"""Load and replay through a bare httpx2 client, and file size, against vcrpy and cassetter."""

import asyncio
import os
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import httpx2

from agent_testkit.cassette.upkeep import dialects, foreign_files
from agent_testkit.wire import detect
from benchmarks import traffic
from benchmarks.recorders import HEADERS, RECORDERS, TOOLS, file_of, in_turns, record, send

ASYNC_CLIENT = httpx2.AsyncClient(headers=HEADERS, trust_env=False)
LOOP = asyncio.new_event_loop()


def send_async(url, calls):
    async def run():
        return [(await ASYNC_CLIENT.post(url + c.path, content=c.body)).content for c in calls]

    return LOOP.run_until_complete(run())


def public_runs(folder):
    """The model calls in each of other projects' cassettes, sent to the stub's address."""
    for path in sorted(Path(folder).glob("*/*.yaml*")):
        calls = [
            traffic.Call(
                urlsplit(call.url).path, call.body, call.reply.body, call.reply.content_type
            )
            for call in dialects.calls_in(foreign_files.load(path))
            if detect(call.method, call.url) and call.reply.status == 200
        ]
        if calls:
            yield calls


def compare_public(source):
    totals, ratios = Counter(), []
    for calls in public_runs(source):
        with TemporaryDirectory() as name:
            url = record(folder := Path(name), calls)
            jobs = {tool: partial(replay, tool, folder, url, calls) for tool in TOOLS}
            times = in_turns(jobs, seconds=0.05)
        totals.update(times)
        ratios.append(min(times["vcrpy"], times["cassetter"]) / times["ours"])
    speed = min(totals["vcrpy"], totals["cassetter"]) / totals["ours"]
    print(
        f"{len(ratios)} public cassettes: {speed:.1f}x as fast in all; "
        f"by file, median {median(ratios):.1f}x and worst {min(ratios):.1f}x"
    )


def replay(recorder, folder, url, calls, sender=send):
    with RECORDERS[recorder](file_of(folder, recorder), "none"):
        return sender(url, calls)


def compare(label, make, targets=None, sender=send):
    with TemporaryDirectory() as name:
        folder = Path(name)
        url = record(folder, recorded := make())
        # Made again for our side, which thus meets other UUIDs than it recorded.
        fresh = make()
        jobs = {
            tool: partial(replay, tool, folder, url, fresh if tool == "ours" else recorded, sender)
            for tool in RECORDERS
        }
        assert jobs["ours"]() == [call.reply for call in fresh]
        times = in_turns(jobs, seconds=2.5)
        sizes = {name: file_of(folder, name).stat().st_size for name in TOOLS}
    speed = min(times["vcrpy"], times["cassetter"]) / times["ours"]
    size = min(sizes["vcrpy"], sizes["cassetter"]) / sizes["ours"]
    aims = [f" (target {target})" for target in targets] if targets else ["", ""]
    print(f"{label}: {speed:.1f}x as fast{aims[0]}, {size:.1f}x smaller{aims[1]}")
    print("    ms: " + ", ".join(f"{name} {1000 * time:.2f}" for name, time in times.items()))
    print("    KB: " + ", ".join(f"{name} {size / 1000:.0f}" for name, size in sizes.items()))


WORKLOADS = [
    ("3 calls", partial(traffic.openai, 3), (2, 1.5)),
    ("20 calls", partial(traffic.openai, 20), (4, 6)),
    ("20 calls, streamed", partial(traffic.openai, 20, True), (3, 8)),
    ("100 calls", partial(traffic.openai, 100), (8, 25)),
    ("20 calls, async", partial(traffic.openai, 20), None, send_async),
    ("20 calls, Anthropic", partial(traffic.anthropic, 20)),
    ("20 calls, Gemini", partial(traffic.gemini, 20)),
    ("20 calls, paths and UUIDs", partial(traffic.openai, 20, result=traffic.listing)),
]

if __name__ == "__main__":
    for workload in WORKLOADS:
        if all(word in workload[0] for word in sys.argv[1:]):
            compare(*workload)
    if (source := os.environ.get("AGENT_TESTKIT_PUBLIC_CASSETTES")) and sys.argv[1:] in (
        [],
        ["public"],
    ):
        compare_public(source)
