"""Level 2: a judge scores a map from 1 to 5 on four criteria, and a mean of 4 passes."""

from pathlib import Path

import pytest
import yaml

from agent_testkit import judge
from examples.example_mapping import mapping
from examples.example_mapping.mapping import ExampleMap, Questions, Request, Rule, Story

pytestmark = pytest.mark.cassette

CRITERIA = yaml.safe_load(Path(__file__).with_name("criteria.yaml").read_text(encoding="utf-8"))
REQUEST = Request(
    text="Shoppers should see the delivery fee before they pay, so that it is no surprise. "
    "Delivery costs 5 euros. It is free for orders of 50 euros or more."
)


def test_the_composed_prompt_satisfies_the_judge():
    model = mapping.local_model()

    example_map = mapping.map_examples(model, REQUEST)

    judge(example_map, CRITERIA, model=model, prompt=REQUEST.text)


@pytest.mark.xfail(
    raises=pytest.fail.Exception, reason="SmolLM3-3B gives this map 5 on every criterion"
)
def test_the_judge_rejects_a_poor_map():
    """A judge's passes mean something only if it can also fail a map."""
    poor = ExampleMap(
        story=Story(as_a="user", i_want_to="use the system", so_that="it works"),
        rules=[Rule(id="R1", name="Passwords have 8 characters", examples=["It works"])],
        questions=Questions(blocker=[], clarification=[], future=[]),
    )

    with pytest.raises(AssertionError, match="the threshold is 4"):
        judge(poor, CRITERIA, model=mapping.local_model(), prompt=REQUEST.text)
