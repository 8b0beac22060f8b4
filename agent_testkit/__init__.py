"""Free, fast and trustworthy tests for LLM agents.

Names load on first use, because pytest imports this package in every project that has it.
"""

from typing import TYPE_CHECKING

from agent_testkit.lazy import lazy_names

if TYPE_CHECKING:
    from agent_testkit.cassette import CassetteMismatch as CassetteMismatch
    from agent_testkit.evals.analysis import assert_consistent as assert_consistent
    from agent_testkit.evals.analysis import assert_robust as assert_robust
    from agent_testkit.evals.checks import CheckError as CheckError
    from agent_testkit.evals.checks import check as check
    from agent_testkit.evals.checks import judge as judge
    from agent_testkit.fuzz import fuzz_agent as fuzz_agent
    from agent_testkit.fuzz import fuzz_tool as fuzz_tool
    from agent_testkit.fuzz import sweep_faults as sweep_faults
    from agent_testkit.fuzz import tool_inputs as tool_inputs
    from agent_testkit.recording import use_cassette as use_cassette
    from agent_testkit.scripted import ScriptedModel as ScriptedModel
    from agent_testkit.scripted import ScriptError as ScriptError
    from agent_testkit.scripted import call as call
    from agent_testkit.scripted import cut as cut
    from agent_testkit.scripted import malformed as malformed
    from agent_testkit.scripted import mistake as mistake
    from agent_testkit.scripted import when as when
    from agent_testkit.tracing import Run as Run
    from agent_testkit.tracing import atrace as atrace
    from agent_testkit.tracing import trace as trace
else:
    __all__, __getattr__ = lazy_names(
        __name__,
        {
            "cassette": "CassetteMismatch",
            "evals.analysis": "assert_consistent assert_robust",
            "evals.checks": "CheckError check judge",
            "fuzz": "fuzz_agent fuzz_tool sweep_faults tool_inputs",
            "recording": "use_cassette",
            "scripted": "ScriptError ScriptedModel call cut malformed mistake when",
            "tracing": "Run atrace trace",
        },
    )
