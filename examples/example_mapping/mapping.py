"""Example Mapping as two typed prompts: a request becomes a story, and a story gets its rules."""

import os

from langchain.chat_models import init_chat_model
from langchain_core.language_models import BaseChatModel
from pydantic import BaseModel


class Request(BaseModel):
    text: str


class Story(BaseModel):
    as_a: str
    i_want_to: str
    so_that: str


class Brief(BaseModel):
    request: Request
    story: Story


class Rule(BaseModel):
    id: str
    name: str
    examples: list[str]


class Questions(BaseModel):
    blocker: list[str]
    clarification: list[str]
    future: list[str]


class Cards(BaseModel):
    rules: list[Rule]
    questions: Questions


class ExampleMap(Cards):
    story: Story


def ask[Reply: BaseModel](
    model: BaseChatModel, instruction: str, given: BaseModel, reply: type[Reply]
) -> Reply:
    messages = [("system", instruction), ("user", given.model_dump_json())]
    return model.with_structured_output(reply).invoke(messages)


def write_story(model: BaseChatModel, request: Request) -> Story:
    instruction = (
        "Turn the request into a user story, as JSON. as_a is the role of the user, i_want_to is "
        "the action, and so_that is the benefit. Use a few words for each."
    )
    return ask(model, instruction, request, Story)


def write_cards(model: BaseChatModel, brief: Brief) -> Cards:
    instruction = (
        "Do Example Mapping for the story, as JSON. Write one rule for each business rule in the "
        "request, with an id (R1, R2, ...), a short name, and two short examples with concrete "
        "values. Then write one short open question of each kind: blocker, clarification, future."
    )
    return ask(model, instruction, brief, Cards)


def map_examples(model: BaseChatModel, request: Request) -> ExampleMap:
    story = write_story(model, request)
    cards = write_cards(model, Brief(request=request, story=story))
    return ExampleMap(story=story, rules=cards.rules, questions=cards.questions)


def local_model() -> BaseChatModel:
    """The model that scripts/local_model.py serves. A replay sends nothing, so any port does."""
    url = os.environ.get("OPENAI_BASE_URL", "http://127.0.0.1:8080/v1")
    return init_chat_model(
        "openai:smollm3-3b", base_url=url, api_key="local", temperature=0, max_tokens=500
    )


def call_api(prompt: str) -> dict[str, object]:
    """The composed prompt as the provider of a suite."""
    return {"output": map_examples(local_model(), Request(text=prompt)).model_dump()}
