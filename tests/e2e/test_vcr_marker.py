"""A test from before the kit: pytest-recording's `vcr` marker keeps working beside `cassette`."""

from pathlib import Path

import pytest


@pytest.fixture
def vcr_cassette_dir():
    return str(Path(__file__).parents[2] / "cassettes" / "vcr")


def without_headers(message):
    """vcrpy stores keys, cookies and account ids unless it is told not to."""
    if isinstance(message, dict):
        kept = ("content-type", "content-encoding")
        headers = {k: v for k, v in message["headers"].items() if k.lower() in kept}
        return message | {"headers": headers}
    message.headers = {"content-type": "application/json"}
    return message


@pytest.mark.vcr(
    match_on=["method", "path", "body"],
    before_record_request=without_headers,
    before_record_response=without_headers,
)
def test_the_model_can_add(model):
    assert "5" in model.invoke("What is 2 + 3? Answer with a number.").text
