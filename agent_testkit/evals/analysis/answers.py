"""The text of whatever a user's function answers with."""

from agent_testkit.results.evals import as_text


def answer_text(answer: object) -> str:
    """Refuse what has no text: the names of two coroutines look alike, and would pass."""
    if isinstance(answer, str | dict | list | int | float):
        return as_text(answer)
    if isinstance(text := getattr(answer, "text", None), str):
        return str(text)
    if dump := getattr(answer, "model_dump_json", None):
        return str(dump())
    raise TypeError(
        f"Expected text, a Run, a message or JSON data as the answer, not {type(answer).__name__}"
    )
