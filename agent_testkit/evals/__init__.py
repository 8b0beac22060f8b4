"""Evals: how well a prompt or an agent does over a data set. Names load on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from agent_testkit.evals.runner import arun_suite as arun_suite
    from agent_testkit.evals.runner import run_suite as run_suite
    from agent_testkit.evals.sources import BadSuite as BadSuite
    from agent_testkit.evals.suite import load_suite as load_suite
    from agent_testkit.results.evals import EvalResults as EvalResults
    from agent_testkit.results.evals import load_results as load_results

_HOMES = {
    "BadSuite": "evals.sources",
    "EvalResults": "results.evals",
    "arun_suite": "evals.runner",
    "load_results": "results.evals",
    "load_suite": "evals.suite",
    "run_suite": "evals.runner",
}
__all__ = sorted(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"agent_testkit.{_HOMES[name]}"), name)
