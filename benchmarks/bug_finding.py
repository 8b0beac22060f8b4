"""How many planted bugs the fuzzer finds, beside plain Hypothesis with hypothesis-jsonschema.

Both sides are judged by the same code and get the same number of calls, so only the inputs differ.
It counts and does not time: `python -m benchmarks.bug_finding [SEEDS] [NAME ...]`.
"""

import sys
from collections import Counter
from contextlib import suppress
from functools import partial

import hypothesis
from hypothesis import Phase
from hypothesis_jsonschema import from_schema
from hypothesis_jsonschema._canonicalise import HypothesisRefResolutionError

from agent_testkit.fuzz import FuzzFailure, fuzz_agent, fuzz_tool
from agent_testkit.fuzz.calling import Caller
from agent_testkit.fuzz.findings import Properties
from agent_testkit.fuzz.hostile import PROBE, harmless
from agent_testkit.fuzz.inputs import arguments_of
from agent_testkit.fuzz.sandbox import Sandbox
from agent_testkit.fuzz.search import Search, settings_for
from agent_testkit.fuzz.tools import Trial
from tests.kit.fuzz import planted_agents
from tests.kit.fuzz.planted_tools import TOOLS

# The defaults, but a bug only has to be found: nothing is shrunk, and a planted hang gets 0.5 s.
SETTINGS = hypothesis.settings(max_examples=100, database=None, phases=[Phase.generate])
HANGS = ("overlap_never_advances", "backtracking_validator")


def ours(tool, seed, timeout=5):
    """The number of calls that a clean run made, or None if it reported a bug."""
    with suppress(FuzzFailure):
        tally = fuzz_tool(tool, seed=seed, settings=SETTINGS, timeout=timeout)
        return tally.accepted + tally.refused
    return None


def defused(value):
    """Plain Hypothesis draws real paths. Such a one still leads outside, but to a file of ours."""
    if isinstance(value, dict):
        return {key: defused(item) for key, item in value.items()}
    if isinstance(value, str) and value.startswith(("/", "..")) and not harmless(value, ""):
        return f"../{PROBE}"
    if isinstance(value, str) and "/.." in value:
        return f"../{PROBE}"
    return value


def plain(tool, seed, calls, timeout=5):
    """Whether a bug was reported."""
    schema = tool.tool_call_schema
    schema = schema if isinstance(schema, dict) else schema.model_json_schema()
    strategy = from_schema({**schema, "additionalProperties": False}).map(defused)
    with Sandbox((), (), (), timeout, None, arguments_of(tool, {}).has_paths) as sandbox:
        trial = Trial(tool, Caller(tool, None, None, None, None, {}), sandbox, Properties(()), ())
        search = Search(trial.attempt, settings_for(SETTINGS, calls))
        with suppress(HypothesisRefResolutionError):  # A recursive schema.
            search.draw(strategy, tool.name, seed)
    return search.found is not None


def agent_fails(bug, seed):
    try:
        fuzz_agent(partial(planted_agents.build, bug=bug), seed=seed, settings=SETTINGS)
    except FuzzFailure:
        return True
    return False


def main(seeds, names):
    total = Counter()
    print(f"{'tool':34} calls  ours  plain  false alarms: ours, plain")
    for name in [name for name in TOOLS if not names or name in names]:
        row, timeout = Counter(), 0.5 if name in HANGS else 5
        for seed in range(seeds):
            calls = ours(TOOLS[name](fixed=True), seed)
            row["false"] += calls is None
            row["ours"] += ours(TOOLS[name](fixed=False), seed, timeout) is None
            row["plain"] += bool(plain(TOOLS[name](fixed=False), seed, calls or 400, timeout))
            row["plain false"] += bool(plain(TOOLS[name](fixed=True), seed, calls or 400))
            row["calls"] += calls or 0
        total.update(row, runs=seeds)
        print(
            f"{name:34} {row['calls'] // seeds:5} {row['ours']:5} {row['plain']:6}"
            f" {row['false']:19} {row['plain false']:6}",
            flush=True,
        )
    for side, alarms in (("ours", "false"), ("plain", "plain false")):
        if runs := total["runs"]:
            share = f"{total[side]} of {runs} ({total[side] / runs:.1%})"
            print(f"Tools, {side}: {share}, {total[alarms]} false alarms")

    if bugs := [bug for bug in planted_agents.BUGS if not names or "agents" in names]:
        found = {bug: sum(agent_fails(bug, seed) for seed in range(seeds)) for bug in bugs}
        print(*(f"{bug:34} {count:11}" for bug, count in found.items()), sep="\n")
        alarms = sum(agent_fails(None, seed) for seed in range(seeds))
        print(f"Agents: {sum(found.values())} of {len(bugs) * seeds}, {alarms} false alarms")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20, sys.argv[2:])
