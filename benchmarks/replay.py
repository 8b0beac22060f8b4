"""Load and replay through a bare httpx2 client, and file size, against vcrpy and cassetter."""

import asyncio
import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

from benchmarks import traffic
from benchmarks.recorders import HEADERS, RECORDERS, file_of, in_turns, record, send

ASYNC_CLIENT = httpx2.AsyncClient(headers=HEADERS, trust_env=False)
LOOP = asyncio.new_event_loop()


def send_async(url, calls):
    async def run():
        return [(await ASYNC_CLIENT.post(url + c.path, content=c.body)).content for c in calls]

    return LOOP.run_until_complete(run())


def public_traffic():
    """The model calls of other projects' cassettes, as one run for each file."""
    from agent_testkit.cassette.upkeep import foreign

    for path in sorted(Path(os.environ["AGENT_TESTKIT_PUBLIC_CASSETTES"]).glob("*/*.yaml")):
        yield from foreign.read(path)


def compare(label, make, targets=None, sender=send):
    with TemporaryDirectory() as name:
        folder = Path(name)
        url = record(folder, recorded := make())
        # Made again for our side, which thus meets other UUIDs than it recorded.
        fresh = make()

        def replay(recorder):
            calls = fresh if recorder == "ours" else recorded
            with RECORDERS[recorder](file_of(folder, recorder), "none"):
                return sender(url, calls)

        assert replay("ours") == [call.reply for call in fresh]
        times = in_turns({name: partial(replay, name) for name in RECORDERS}, seconds=2.5)
        sizes = {
            name: file_of(folder, name).stat().st_size for name in ("ours", "vcrpy", "cassetter")
        }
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
