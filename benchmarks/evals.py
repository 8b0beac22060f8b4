"""Evals: the whole process against pydantic-evals, throughput, replay and memory."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from agent_testkit.evals import load_suite, run_suite

ROUNDS = 3
LATENCY = 0.1
SUITE = "prompts: ['Say {{word}}']\nproviders: [echo]\ntests: file://cases.csv\n"
# The same table, prompt and check. It prints one line, where we print a table and statistics.
PEER = """
import csv
from pydantic_evals import Case, Dataset
from pydantic_evals.evaluators import EqualsExpected

async def echo(word):
    return f"Say {word}"

with open("cases.csv", newline="") as file:
    rows = list(csv.DictReader(file))
cases = [Case(inputs=row["word"], expected_output=row["__expected"]) for row in rows]
dataset = Dataset(name="echo", cases=cases, evaluators=[EqualsExpected()])
report = dataset.evaluate_sync(echo, progress=False)
assert len(report.cases) == len(rows) and report.averages().assertions == 1
"""
# In a process of its own, so that the server's work is not counted as the runner's.
SERVER = f"""
import sys, time
from tests.kit.stub import Stub, chat

def respond(request):
    time.sleep({LATENCY})
    return chat(request.json["messages"][0]["content"])

with Stub(respond) as stub:
    print(stub.url, flush=True)
    sys.stdin.read()
"""
OURS = [sys.executable, "-m", "agent_testkit", "eval", "suite.yaml"]


def write_suite(folder: Path, size: int, suite: str = SUITE) -> Path:
    rows = "".join(f"word{number},Say word{number}\n" for number in range(size))
    (folder / "cases.csv").write_text(f"word,__expected\n{rows}")
    (folder / "suite.yaml").write_text(suite)
    return folder / "suite.yaml"


def run_process(command: list[str], folder: Path) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in MB."""
    started = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command[:4]} ended with status {status}")
    return time.perf_counter() - started, usage.ru_maxrss / 2 ** (
        20 if sys.platform == "darwin" else 10
    )


def against_the_peer(folder: Path) -> None:
    commands = (OURS, [sys.executable, "-c", PEER])
    for size, target in ((10, 2), (1_000, 2), (10_000, 3)):
        write_suite(folder, size)
        rounds = [[run_process(each, folder)[0] for each in commands] for _ in range(ROUNDS)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"echo, {size:>6,} cases: {ours:.2f} s, pydantic-evals {theirs:.2f} s: "
            f"{theirs / ours:.1f} times as fast (target {target})"
        )


def against_a_stub(folder: Path, url: str) -> None:
    provider = f"{{id: 'openai:gpt-4o-mini', config: {{apiBaseUrl: '{url}/v1', apiKey: none}}}}"
    suite = load_suite(write_suite(folder, 480, SUITE.replace("echo", provider)))
    run_suite(replace(suite, cases=suite.cases[:4]), record_mode="rewrite")  # Imports and prices.
    for concurrency in (4, 16):
        part = replace(suite, cases=suite.cases[: 30 * concurrency], concurrency=concurrency)
        live = run_suite(part, record_mode="rewrite")
        again = run_suite(part, record_mode="none")
        assert live.ok, live.verdict
        assert again.ok, again.verdict
        print(
            f"recording {len(part.cases)} calls of {LATENCY * 1000:g} ms, {concurrency} at once: "
            f"{30 * LATENCY / live.seconds:.0%} of the possible throughput (target 90%); replay "
            f"{again.seconds / len(part.cases) * 1000:.1f} ms a case, "
            f"{live.seconds / again.seconds:.1f} times as fast"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        against_the_peer(folder)
        write_suite(folder, 100_000)
        seconds, megabytes = run_process([*OURS, "--output=results.json"], folder)
        print(f"echo, 100,000 cases, saved: {seconds:.1f} s, {megabytes:.0f} MB (target 1,024)")
        with subprocess.Popen(
            [sys.executable, "-c", SERVER],
            cwd=Path(__file__).parents[1],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as server:
            assert server.stdout
            against_a_stub(folder, server.stdout.readline().strip())


if __name__ == "__main__":
    main()
