"""How an answer ended. One that never came would pass every `not-` check as an empty text."""

from typing import Any

_FINISH_KEYS = ("finish_reason", "stop_reason", "done_reason", "stopReason")
_CUT_SHORT = frozenset(
    """
    length max_tokens max_output_tokens model_length model_context_window_exceeded
    content_filter content_filtered guardrail_intervened refusal
    safety recitation blocklist prohibited_content spii malformed_function_call
    """.split()  # noqa: SIM905
)


def finish_reason(message: Any) -> str | None:
    """Why a LangChain message ended, wherever its vendor puts that."""
    details = getattr(message, "response_metadata", {})
    incomplete = (details.get("incomplete_details") or {}).get("reason")
    blocked = (details.get("prompt_feedback") or {}).get("block_reason") and "content_filter"
    return next(filter(None, (incomplete, blocked, *map(details.get, _FINISH_KEYS))), None)


def last_finish_reason(run: Any) -> str | None:
    return finish_reason(run.messages[-1]) if run.messages else None


def is_cut_short(reason: str | None) -> bool:
    """Whether a token limit or a filter ended the answer."""
    return str(reason).lower() in _CUT_SHORT


def stopped_early(output: Any, reason: str | None) -> str | None:
    """What to say of an answer that was cut off before it began."""
    if isinstance(output, str) and not output.strip() and is_cut_short(reason):
        return f"the model was stopped before it answered: {reason}"
    return None


def answer_of(run: Any) -> str | None:
    """A run's text, or None if it did not end on an answer, even an empty one."""
    last = run.messages[-1:] if run.status == "finished" else []
    return run.text if run.text or any(m.type.lower().startswith("ai") for m in last) else None
