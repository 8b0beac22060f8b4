"""Time and memory as the traffic grows. Each figure comes from a process of its own."""

import base64
import json
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

from agent_testkit import use_cassette
from benchmarks.traffic import encode, prose, tool_result
from tests.kit.stub import Stub, chat

ANSWER = prose(random.Random(0))


def bodies(kind: str, size: int) -> Iterator[tuple[bytes, int]]:
    """Each request, and how many of its bytes are new. Only one is alive at a time."""
    rng, history = random.Random(size), bytearray(b'{"messages":[{"role":"user","content":"Go"}')
    start = len(history)
    for turn in range(20 if kind == "image" else size):
        text = tool_result(rng)
        if kind == "image" and turn == 0:
            text = (
                "data:image/png;base64," + base64.b64encode(rng.randbytes(size * 750_000)).decode()
            )
        if kind == "independent":
            del history[start:]
        added = b",%b" % encode({"role": "user", "content": text})
        history += added
        new, text, added = len(added) + len(ANSWER), "", b""
        yield b'%b],"model":"gpt-4o-mini"}' % history, new


def run(kind: str, size: int, mode: str, path: str, url: str) -> None:
    client = httpx2.Client(trust_env=False)
    with use_cassette(f"{path}.warm-up"):
        pass
    sent = distinct = 0
    spent = 0.0
    cassette = use_cassette(path, mode, max_live_calls=10**6)
    start = time.process_time()
    if mode != "off":
        cassette.__enter__()
    spent += time.process_time() - start
    for body, new in bodies(kind, size):
        sent, distinct = sent + len(body), distinct + new
        start = time.process_time()
        # A request and its response refer to each other, and would wait for the collector.
        response = client.post(f"{url}/v1/chat/completions", content=body)
        response.stream = None
        spent += time.process_time() - start
    start = time.process_time()
    if mode != "off":
        cassette.__exit__(None, None, None)
    spent += time.process_time() - start
    peak = next(line for line in open("/proc/self/status") if "VmHWM" in line)  # noqa: SIM115
    print(json.dumps([spent, int(peak.split()[1]) * 1024, sent, distinct]))


def measure(*args: object) -> list[float]:
    command = [sys.executable, "-m", __spec__.name, *map(str, args)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    with TemporaryDirectory() as folder, Stub() as stub:
        stub.respond = lambda request: stub.seen.clear() or chat(ANSWER)
        for kind, unit, sizes in (
            ("conversation", "calls in one conversation", (100, 1000)),
            ("independent", "independent calls", (500, 5000)),
            ("image", "MB image, sent 20 times", (1, 10)),
        ):
            for size in sizes:
                path = Path(folder, f"{kind}{size}.yaml")
                runs = {
                    mode: measure(kind, size, mode, path, stub.url)
                    for mode in ("off", "all", "none")
                }
                _, bare, sent, distinct = runs["off"]
                print(
                    f"{size} {unit}: {sent / 1e6:.0f} MB sent, {distinct / 1e6:.1f} MB distinct, "
                    f"file {path.stat().st_size / 1e6:.1f} MB"
                )
                for mode, label in (("all", "record"), ("none", "replay")):
                    seconds, peak = runs[mode][:2]
                    print(
                        f"    {label} {seconds:.2f} s; "
                        f"memory over no recorder {(peak - bare) / 1e6:.0f} MB, "
                        f"{(peak - bare) / distinct:.1f}x distinct (target 5)"
                    )


if __name__ == "__main__":
    run(sys.argv[1], int(sys.argv[2]), *sys.argv[3:]) if sys.argv[1:] else main()
