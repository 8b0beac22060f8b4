"""Level 1: each prompt alone gives the right structure. No judge is needed."""

import pytest

from agent_testkit import check
from examples.example_mapping import mapping
from examples.example_mapping.mapping import Brief, Request, Story

pytestmark = pytest.mark.cassette

REQUEST = Request(
    text="Members should be able to renew a library book online, to save a trip. "
    "A book can be renewed twice. A book that someone has reserved cannot be renewed."
)


def test_a_request_becomes_a_story():
    story = mapping.write_story(mapping.local_model(), REQUEST)

    check(story.as_a, "icontains", "member")
    check(story.i_want_to, "icontains", "renew")
    check(story.so_that, "word-count", {"min": 2, "max": 20})


def test_a_story_gets_rules_and_questions():
    story = Story(as_a="library member", i_want_to="renew a book online", so_that="I save a trip")

    cards = mapping.write_cards(mapping.local_model(), Brief(request=REQUEST, story=story))

    assert len(cards.rules) >= 2
    assert [rule.id for rule in cards.rules] == [f"R{n + 1}" for n in range(len(cards.rules))]
    assert all(rule.name and rule.examples for rule in cards.rules)
    assert all(cards.questions.model_dump().values())
