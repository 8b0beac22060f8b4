"""What replay, recording and the plugin add to a whole run."""

import subprocess
import sys
import time
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx2
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

from benchmarks import traffic
from benchmarks.recorders import RECORDERS, file_of, in_turns, record, send
from tests.kit.stub import Stub


def agent_run(url, streamed, client=None):
    results = traffic.openai(1)[0].body.decode()[:2048]

    def read_file(path: str) -> str:
        """Read a file."""
        return path + results

    model = ChatOpenAI(base_url=f"{url}/v1", api_key="x", http_client=client, streaming=streamed)
    agent = create_agent(model, [read_file])
    return lambda: agent.invoke({"messages": "Sum up the files."}, {"recursion_limit": 999})


def replay_against_floor(count, streamed=False):
    calls, served = traffic.openai(count, streamed), []

    def from_memory(request):
        call = calls[len(served) % count]
        served.append(len(request.content))
        return httpx2.Response(200, headers={"content-type": call.content_type}, content=call.reply)

    with TemporaryDirectory() as name:
        url = record(Path(name), calls, lambda url: agent_run(url, streamed)())
        run = agent_run(url, streamed)

        def replay(recorder):
            with RECORDERS[recorder](file_of(Path(name), recorder), "none"):
                run()

        memory = httpx2.Client(transport=httpx2.MockTransport(from_memory))
        jobs = {"floor": agent_run(url, streamed, memory)}
        jobs |= {recorder: partial(replay, recorder) for recorder in ("ours", "cassetter+body")}
        times = in_turns(jobs, seconds=4)
    print(
        f"agent run, {count} calls{', streamed' * streamed}: "
        f"{times['ours'] / times['floor']:.2f}x the floor of "
        f"{1000 * times['floor']:.0f} ms (target 1.10); cassetter with body matching "
        f"{times['cassetter+body'] / times['floor']:.2f}x"
    )


def recording(count, streamed=False):
    calls = traffic.openai(count, streamed)
    replies = {call.body: call for call in calls}
    with TemporaryDirectory() as name, Stub() as stub:
        stub.respond = lambda request: time.sleep(0.1) or replies[request.body].respond()

        def recorded():
            (path := Path(name, "new.yaml")).unlink(missing_ok=True)
            with RECORDERS["ours"](path, "all"):
                send(stub.url, calls)

        jobs = {"bare": partial(send, stub.url, calls), "ours": recorded}
        times = in_turns(jobs, seconds=0, clock=time.perf_counter)
    added = 100 * (times["ours"] / times["bare"] - 1)
    print(
        f"recording {count} calls{', streamed' * streamed} of 100 ms: adds {added:.1f}% (target 5)"
    )


def entry_point():
    # Other plugins take a second to load, and the noise in that would drown ours.
    others = entry_points(group="pytest11").names - {"agent_testkit"}
    others_off = [f"-pno:{name}" for name in others]
    with TemporaryDirectory() as name:
        Path(name, "test_nothing.py").write_text("def test_nothing(): pass")

        def run(*options):
            start = time.perf_counter()
            command = [sys.executable, "-m", "pytest", *others_off, *options]
            subprocess.run(command, cwd=name, check=True, capture_output=True)
            return time.perf_counter() - start

        added = median(run() - run("-p", "no:agent_testkit") for _ in range(51))
    print(f"the plugin in a run that does not use it: adds {1000 * added:.0f} ms (target 20)")


if __name__ == "__main__":
    for workload in ((3,), (20,), (20, True), (100,)):
        replay_against_floor(*workload)
    recording(10)
    recording(10, streamed=True)
    entry_point()
