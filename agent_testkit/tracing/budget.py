"""Whether a run stayed within its limits. What cannot be measured is over budget."""

from collections.abc import Sequence

from agent_testkit.tracing.steps import ModelCall, Usage


def total_usage(calls: Sequence[ModelCall]) -> Usage | None:
    """The sum over the calls, or None if that would leave any out."""
    if _usage_gap(calls):
        return None
    used = [call.usage for call in calls if call.usage]
    return Usage(
        sum(each.input_tokens for each in used),
        sum(each.output_tokens for each in used),
        sum(each.cached_tokens for each in used),
    )


def total_cost(calls: Sequence[ModelCall]) -> float | None:
    """Dollars for the calls, or None if any of them cannot be priced."""
    costs = [call.cost for call in calls if call.usage]
    if _usage_gap(calls) or None in costs:
        return None
    return sum(cost or 0.0 for cost in costs)


def budget_problems(
    model_calls: list[ModelCall],
    embedding_calls: list[ModelCall],
    elapsed: float,
    limits: dict[str, float],
) -> list[str]:
    """One line for each limit that was passed, or that cannot be checked."""
    problems, calls = [], model_calls + embedding_calls
    for name, limit in limits.items():
        if isinstance(limit, bool) or not isinstance(limit, int | float) or not limit >= 0:
            raise ValueError(f"A budget is a number from 0 up, not {name}={limit!r}.")
        spent = _spent(name, model_calls if name == "model_calls" else calls, elapsed)
        if spent is None:
            problems.append(
                f"{name}: cannot be checked, as {_usage_gap(calls) or _price_gap(calls)}"
            )
        elif spent > limit:
            problems.append(f"{name}: {round(spent, 6):,} is over the limit of {limit:,}")
    return problems


def _spent(name: str, calls: Sequence[ModelCall], elapsed: float) -> float | None:
    if name == "usd":
        return total_cost(calls)
    if name == "tokens":
        usage = total_usage(calls)
        return usage.total_tokens if usage else None
    return elapsed if name == "seconds" else len(calls)


def _usage_gap(calls: Sequence[ModelCall]) -> str | None:
    if not calls:
        return "no model call was seen"
    if all(call.error for call in calls):
        return "every model call failed, and none reported usage"
    for number, call in enumerate(calls, 1):
        if call.usage is None and call.error is None:  # A provider does not bill a failed call.
            return (
                f"model call {number} reported no usage "
                "(a streaming OpenAI model needs stream_usage=True)"
            )
    return None


def _price_gap(calls: Sequence[ModelCall]) -> str:
    unpriced = next(call for call in calls if call.usage and call.cost is None)
    return f"no price is known for the model {unpriced.model!r}"
