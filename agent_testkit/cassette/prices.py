"""What a model call costs."""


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
    try:
        return float(calc_price(usage, model).total_price)
    except LookupError:
        return None
