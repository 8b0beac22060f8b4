"""Every command, fixture and public function, on a usual input and on one ten times its size.

Growth is timed in a warm process, because start-up would hide it. Words on the command line pick
parts by name: `python -m benchmarks.interfaces checks suite`.
"""

import asyncio
import io
import json
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import httpx2
import hypothesis
import pytest
import vcr
from langchain_core.tools import tool
from pydantic import create_model
from typer.testing import CliRunner

import agent_testkit as kit
from agent_testkit.cli import COMMANDS, build
from benchmarks import traffic
from sample_agent import build_agent_graph
from tests.kit.stub import Stub, chat

TOO_STEEP = 15
"""For ten times the input. The margin is for noise, sorting and the processor's caches."""
NOISE_SECONDS = 0.001
HELP_SECONDS = 0.3
QUADRATIC = {
    "check, levenshtein": "an edit distance compares every pair of characters",
    "assert_consistent, length": "a common subsequence compares every pair of characters",
    "assert_consistent": "it compares every pair of answers",
    "sweep_faults": "each step's faults get a whole run",
}
Job = Callable[[], object]
Row = tuple[str, str, Job]
CLIENT = httpx2.Client(headers={"content-type": "application/json"}, trust_env=False)


def words(count: int, seed: int = 0) -> str:
    return traffic.prose(random.Random(seed), count)


@dataclass
class Command:
    """NEW in the line stands for a folder that is empty each time."""

    line: str
    exits: int = 0

    def arguments(self) -> list[str]:
        return self.line.replace("NEW", mkdtemp(dir=".")).split()

    def __call__(self) -> None:
        result = CliRunner().invoke(build(), self.arguments())
        assert result.exit_code == self.exits, (self.line, result.output, result.exception)

    def as_process(self) -> float:
        """The seconds that a user waits."""
        started = time.perf_counter()
        command = [sys.executable, "-m", "agent_testkit", *self.arguments()]
        result = subprocess.run(command, capture_output=True, check=False)
        assert result.returncode == self.exits, result
        return time.perf_counter() - started


def write_suite(name: str, cases: int, **keys: object) -> None:
    rows = [f"{n} {words(30, n)},icontains: {'of' if n % 4 else 'absent'}" for n in range(cases)]
    cells = [f'"{text}",{check}' for text, _, check in (row.rpartition(",") for row in rows)]
    Path(f"{name}.csv").write_text("\n".join(["input,__expected", *cells]))
    Path(f"{name}.yaml").write_text(json.dumps({"tests": f"file://{name}.csv", **keys}))


def eval_commands(scale: int, stub: Stub) -> Iterator[Row]:
    cases, few = 200 * scale, 20 * scale
    prompts = ["Say {{input}}", "Repeat {{input}}"]
    write_suite("echo", cases, prompts=prompts, providers=["echo"])
    yield "eval", f"{cases} cases x 2", Command("eval echo.yaml -o results.json", 100)
    outputs = " ".join(f"-o out.{kind}" for kind in ("csv", "xml", "html"))
    everything = f"eval echo.yaml --baseline results.json {outputs}"
    yield "eval, baseline and files", f"{cases} cases x 2", Command(everything, 100)
    yield "compare", f"{cases} cases x 2", Command("compare results.json results.json")
    yield "report", f"{cases} cases x 2", Command("report results.json")
    yield "dataset add", f"{cases} cases x 2", Command("dataset add results.json NEW/cases.yaml")
    write_suite("five", 5, prompts=prompts, providers=["echo"])
    yield "eval --repeat", f"{few} repeats", Command(f"eval five.yaml --repeat {few}", 100)

    stub.respond = lambda seen: chat(f"```\nAnswer number {len(seen.body)}: {{{{input}}}}\n```")
    model = {"id": "openai:gpt-4o-mini", "config": {"apiBaseUrl": stub.url, "apiKey": "none"}}
    write_suite("model", few, prompts=prompts[:1], providers=[model])
    yield "eval, recording", f"{few} cases", Command("eval model.yaml --record-mode rewrite", 100)
    yield "eval, replay", f"{few} cases", Command("eval model.yaml --record-mode none", 100)
    budget = f"--budget {3 * few} --record-mode off"
    yield "optimize", f"{3 * few} calls", Command(f"optimize model.yaml {budget}")
    factors = {"topic": [f"topic {n}" for n in range(4 * scale)], "tone": [*"abc"], "age": [*"xy"]}
    design = {"write": "a question", "provider": model, "factors": factors}
    Path("factors.json").write_text(json.dumps(design))
    generate = "dataset generate factors.json NEW/cases.csv --record-mode off"
    yield "dataset generate", f"{12 * scale} rows", Command(generate)
    yield "init", "a new folder", Command("init NEW")


def cassettes(scale: int, stub: Stub) -> Iterator[Row]:
    def send(calls: list[traffic.Call], recorder: Callable) -> None:
        replies = iter(calls)
        stub.respond = lambda seen: next(replies).respond()
        with recorder():
            for call in calls:
                CLIENT.post(stub.url + call.path, content=call.body)

    def ours(mode: str) -> Callable:
        return lambda: kit.use_cassette("long.yaml", mode, max_live_calls=10**6)

    def mismatch() -> None:
        last = traffic.Call(calls[-1].path, calls[-1].body.replace(b"mini", b"maxi"), b"")
        with pytest.raises(kit.CassetteMismatch):
            send([*calls[:-1], last], ours("none"))

    calls, size = traffic.openai(10 * scale), f"{10 * scale} calls"
    yield "use_cassette, recording", size, lambda: send(calls, ours("rewrite"))
    yield "use_cassette, replay", size, lambda: send(calls, ours("none"))
    yield "CassetteMismatch", size, mismatch
    yield "cassette show", size, Command("cassette show long.yaml")
    yield "cassette check, one file", size, Command("cassette check long.yaml")
    send(traffic.openai(3), lambda: vcr.use_cassette("theirs/0.yaml"))
    for number in range(1, 10 * scale):
        shutil.copy("theirs/0.yaml", f"theirs/{number}.yaml")
    Command("cassette import theirs ours")()
    yield "cassette import", f"{10 * scale} files", Command("cassette import theirs NEW")
    yield "cassette check", f"{10 * scale} files", Command("cassette check ours")


def graphs(scale: int, stub: Stub) -> Iterator[Row]:
    def agent(model: kit.ScriptedModel):
        return build_agent_graph(model, Path.cwd())

    def answer(turn: object) -> Job:
        def run() -> None:
            model = kit.ScriptedModel([turn] * 20 * scale).bind_tools([narrow])
            for _ in range(20 * scale):
                model.invoke("Go on.")

        return run

    def cut_short() -> None:
        with pytest.raises(ConnectionError):
            list(kit.ScriptedModel([kit.cut(words(200 * scale))]).stream("Go on."))

    def branches() -> None:
        cities = [f"City {n}." for n in range(10 * scale)]
        model = kit.ScriptedModel([kit.when(city, "Sun.") for city in cities])
        for city in reversed(cities):
            model.invoke(city)

    def draw() -> None:
        seeded = hypothesis.settings(max_examples=20, derandomize=True, deadline=None)
        relaxed = hypothesis.settings(seeded, suppress_health_check=list(hypothesis.HealthCheck))
        relaxed(hypothesis.given(kit.tool_inputs(wide))(lambda args: json.dumps(args) and None))()

    fields = {f"field_{n}": ((str, int, bool)[n % 3], ...) for n in range(3 * scale)}
    wide = tool("wide", description="Take fields.", args_schema=create_model("Wide", **fields))(
        lambda **args: "Done."
    )
    narrow = tool("narrow", description="Take a text.")(echo)
    Path("note.txt").write_text(words(300))
    turns = f"{20 * scale} turns"
    for name, turn in {
        "ScriptedModel": "Done.",
        "call": kit.call("narrow", text="a"),
        "mistake": kit.mistake("absent"),
        "malformed": kit.malformed("narrow"),
    }.items():
        yield name, turns, answer(turn)
    yield "when", f"{10 * scale} branches", branches
    yield "cut", f"{200 * scale} words", cut_short
    reads = [kit.call("read_file", path="note.txt")] * 10 * scale
    script, size = [reads, "Done."], f"{len(reads)} tool calls"
    yield "trace", size, lambda: kit.trace(agent(kit.ScriptedModel(script)), "Read.")
    yield "atrace", size, lambda: asyncio.run(kit.atrace(agent(kit.ScriptedModel(script)), "Read."))
    run = kit.trace(agent(kit.ScriptedModel(script)), "Read.")
    yield "Run.assert_tools", size, lambda: run.assert_tools(*reads)
    yield "Run.assert_tools, any order", size, lambda: run.assert_tools(*reads, ordered=False)
    yield "tool_inputs", f"{len(fields)} fields", draw
    count = 50 * scale
    yield "fuzz_tool", f"{count} examples", lambda: kit.fuzz_tool(narrow, max_examples=count)
    runs = {"max_examples": 10 * scale, "seed": 0, "writable": ["."]}
    yield "fuzz_agent", f"{10 * scale} examples", lambda: kit.fuzz_agent(agent, **runs)
    steps = [*reads[:scale], "Done."]
    sweep = partial(kit.sweep_faults, agent, steps, "Read.", raises=Exception)
    yield "sweep_faults", f"{scale} steps", sweep


def echo(text: str) -> str:
    return text


def checks(scale: int, stub: Stub) -> Iterator[Row]:
    text, size = words(300 * scale), f"{300 * scale} words"
    other = text.replace("margin", "profit")
    for kind, value in {"icontains": "OF", "regex": r"\bof\b", "not-contains-json": None}.items():
        yield f"check, {kind}", size, lambda kind=kind, value=value: kit.check(text, kind, value)
    yield "check, levenshtein", size, lambda: kit.check(text, "levenshtein", other, threshold=1e6)
    data = json.dumps([{"name": word} for word in text.split()])
    schema = {"items": {"required": ["name"]}}
    yield "check, is-json", size, lambda: kit.check(data, "is-json", schema)
    model = kit.ScriptedModel([], then='{"reason": "It is.", "pass": true, "score": 1}')
    yield "judge", size, lambda: kit.judge(text, "Is about shipments", model=model)
    yield "assert_consistent, length", size, lambda: kit.assert_consistent([text, other] * 2)
    answers = [words(100, n) for n in range(5 * scale)]
    alike = {"threshold": 0.1}
    size_of = f"{len(answers)} answers"
    yield "assert_consistent", size_of, lambda: kit.assert_consistent(answers, **alike)
    yield "assert_robust", size, lambda: kit.assert_robust(echo, text, bool)


def best_of(job: Job, seconds: float) -> float:
    """The least processor time of as many runs as fit, and of one at least."""
    times, end = [], time.perf_counter() + seconds
    while not times or time.perf_counter() < end:
        started = time.process_time()
        job()
        times.append(time.process_time() - started)
    return min(times)


def growth(group: Callable[[int, Stub], Iterator[Row]]) -> None:
    timed: dict[str, list[tuple[str, float]]] = {}
    notes: dict[str, str] = {}
    for scale in (1, 10):
        with TemporaryDirectory() as folder, chdir(folder), Stub() as stub:
            for name, size, job in group(scale, stub):
                with redirect_stdout(io.StringIO()):
                    if scale == 1:
                        job()
                    timed.setdefault(name, []).append((size, best_of(job, 0.15)))
                if scale == 1 and isinstance(job, Command):
                    notes[name] = f"; as a process {job.as_process():.2f} s"
    for name, ((size, usual), (_, large)) in timed.items():
        if large > max(TOO_STEEP * usual, NOISE_SECONDS):
            notes[name] = f"; GROWS FASTER THAN ITS INPUT: {QUADRATIC.get(name, 'find out why')}"
        figures = f"{usual * 1000:8.2f} ms, x10 {large * 1000:8.2f} ms: {large / usual:5.1f} times"
        print(f"{name:28}{size:>15}{figures}{notes.get(name, '')}", flush=True)


def start_up() -> None:
    helps = [Command(f"{name} --help") for name in ("", *COMMANDS)]
    with TemporaryDirectory() as folder, chdir(folder):
        slowest = max(min(each.as_process() for _ in range(3)) for each in helps)
    flag = "; TOO SLOW" if slowest > HELP_SECONDS else ""
    print(f"--help, the slowest: {slowest:.2f} s (target {HELP_SECONDS}){flag}", flush=True)


def suite() -> None:
    # A child's peak memory starts at its parent's, which is large here.
    subprocess.run([sys.executable, "-m", "benchmarks.suite_size"], check=True)


def main() -> None:
    groups = (eval_commands, cassettes, graphs, checks)
    parts = {group.__name__: partial(growth, group) for group in groups}
    parts |= {"start_up": start_up, "suite": suite}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
