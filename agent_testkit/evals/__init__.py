"""Evals: how well a prompt or an agent does over a data set. Names load on first use."""

from typing import TYPE_CHECKING

from agent_testkit.lazy import lazy_names

if TYPE_CHECKING:
    from agent_testkit.evals.runner import arun_suite as arun_suite
    from agent_testkit.evals.runner import run_suite as run_suite
    from agent_testkit.evals.sources import BadSuite as BadSuite
    from agent_testkit.evals.suite import load_suite as load_suite
    from agent_testkit.results.evals import EvalResults as EvalResults
    from agent_testkit.results.evals import load_results as load_results
else:
    __all__, __getattr__ = lazy_names(
        __name__,
        {
            "evals.runner": "arun_suite run_suite",
            "evals.sources": "BadSuite",
            "evals.suite": "load_suite",
            "results.evals": "EvalResults load_results",
        },
    )
