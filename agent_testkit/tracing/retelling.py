"""The script that repeats a run's replies, also where its branches ran in parallel."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from agent_testkit.scripted import Turn, When, turn_of
from agent_testkit.tracing.order import precedes, stages
from agent_testkit.tracing.steps import ModelCall

_SHORT_CUE = 60


def script_of(model_calls: Sequence[ModelCall]) -> list[Turn | When]:
    """One turn for each call that got a reply, in the order of the calls."""
    calls = [call for call in model_calls if call.reply]
    turns = [turn_of(call.reply) for call in calls if call.reply]
    script: list[Turn | When] = []
    for stage in stages([call.position for call in calls]):
        if len(stage) == 1:
            script.append(turns[stage[0]])
            continue
        cues = dict(zip(stage, _cues([calls[index] for index in stage]), strict=True))
        for cue, branch in groupby(stage, cues.__getitem__):
            script.append(When(cue, tuple(turns[index] for index in branch)))
    return script


def _cues(calls: list[ModelCall]) -> list[str]:
    """For each call, a piece of its prompt that the calls beside it were not sent."""
    prompts = ["\n".join(message.text for message in call.messages) for call in calls]
    cues: list[str] = []
    for call in calls:
        rivals = [
            prompt
            for other, prompt in zip(calls, prompts, strict=True)
            if other is not call
            and not precedes(other.position, call.position)
            and not precedes(call.position, other.position)
        ]
        best, fewest = "", (len(rivals), 0)
        for piece in _pieces(call):
            taken = sum(piece in prompts[i] and piece != cue for i, cue in enumerate(cues))
            if (clashes := (sum(piece in prompt for prompt in rivals), taken)) < fewest:
                best, fewest = piece, clashes
            if fewest == (0, 0):
                break
        cues.append(best)
    return cues


def _pieces(call: ModelCall) -> Iterator[str]:
    """The user's words come first, as they stay the same when a tool's result changes."""
    for message in sorted(call.messages, key=lambda message: message.type != "human"):
        for line in filter(None, map(str.strip, message.text.splitlines())):
            yield from dict.fromkeys((line[:_SHORT_CUE], line[-_SHORT_CUE:], line))
