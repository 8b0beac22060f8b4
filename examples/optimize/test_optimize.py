"""The optimisation that README.md reports, replayed from the recording."""

from pathlib import Path

from agent_testkit.evals.improve.optimizer import optimize

HERE = Path(__file__).parent


def test_the_search_finds_a_new_prompt_and_claims_no_gain():
    rewriter = f"file://{HERE.parent / 'local-model.yaml'}"
    found = optimize(HERE / "triage.yaml", budget=90, rewriter=rewriter)
    assert len({found.original.template, *found.candidates}) == 4
    assert found.best.template == (HERE / "triage.optimized.txt").read_text().strip()
    assert found.calls == 75
    assert (found.comparison.pass_rate.before, found.comparison.pass_rate.after) == (0, 3 / 12)
    assert not found.gained
