"""Eval results from a short notation."""

from agent_testkit.results.evals import CaseInfo, EvalResults, PromptInfo, Sample

OUTCOMES = {"+": "passed", "-": "failed", "!": "error", "?": "unchecked"}


def results_of(provider="model", every=None, **prompts):
    """Each prompt is a text with a word for each case and a sign for each repeat: "++ +- --"."""
    samples = [
        Sample(
            f"c{case}",
            prompt,
            provider,
            repeat,
            OUTCOMES[sign],
            {"+": 1.0, "-": 0.0}.get(sign),
            output=f"answer {case}",
            **(every or {}),
        )
        for prompt, words in prompts.items()
        for case, word in enumerate(words.split())
        for repeat, sign in enumerate(word)
    ]
    cases = [CaseInfo(name) for name in dict.fromkeys(sample.case for sample in samples)]
    return EvalResults("suite", "", list(map(PromptInfo, prompts)), [provider], cases, samples)
