"""What a model call costs."""

from contextlib import suppress


def price(
    model: str | None, input_tokens: int | None, output_tokens: int | None, cached_tokens: int = 0
) -> float | None:
    """Dollars for one call, or None if unknown. `input_tokens` includes the cached ones."""
    if model is None or input_tokens is None or output_tokens is None:
        return None
    from genai_prices import Usage, calc_price  # Its bundled price list is slow to load.

    usage = Usage(
        input_tokens=input_tokens, output_tokens=output_tokens, cache_read_tokens=cached_tokens
    )
    for provider in (None, "openrouter" if "/" in model else "aws"):
        with suppress(LookupError):
            return float(calc_price(usage, model, provider_id=provider).total_price)
    return None
