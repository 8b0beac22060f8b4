"""Every provider, through its real LangChain integration and SDK."""

import asyncio
import functools
import json
import operator
import re

import httpx
import pytest
from langchain_core.messages import HumanMessage, ToolMessage
from langchain_core.tools import tool

from agent_testkit import CassetteMismatch, use_cassette
from agent_testkit.cassette import read_calls
from agent_testkit.cassette.storage import store
from tests.kit.providers import apis
from tests.kit.providers.apis import APIS, KEY
from tests.kit.stub import Reply, Stub

OTHER_KEY = "another-made-up-key-77"
WAYS = ("invoke", "stream", "ainvoke", "astream")
every_api = pytest.mark.parametrize("api", APIS.values(), ids=APIS)


@tool
def read_file(path: str) -> str:
    """Read a file."""
    return f"{path} says héllo"


async def ask(model, way, messages):
    if way == "invoke":
        return model.invoke(messages)
    if way == "ainvoke":
        return await model.ainvoke(messages)
    if way == "stream":
        return functools.reduce(operator.add, model.stream(messages))
    return functools.reduce(operator.add, [chunk async for chunk in model.astream(messages)])


def converse(model, way, file, verb="Read"):
    """One tool call and the answer after it, as a caller sees them."""

    async def turns():
        messages = [HumanMessage(f"{verb} {file} now")]
        messages.append(call := await ask(model.bind_tools([read_file]), way, messages))
        (asked,) = call.tool_calls
        messages.append(ToolMessage(read_file.invoke(asked["args"]), tool_call_id=asked["id"]))
        answer = await ask(model.bind_tools([read_file]), way, messages)
        return asked["args"], answer.text, call.usage_metadata, answer.usage_metadata

    return asyncio.run(turns())


def agent_stub(api, file):
    def respond(seen):
        if b"says h" in seen.body:
            return api.reply(seen, f"I read {file}: héllo 😀", None)
        return api.reply(seen, None, {"path": str(file)})

    return Stub(respond)


@every_api
@pytest.mark.parametrize("way", WAYS)
def test_a_tool_loop_replays_in_another_folder(api, way, path, tmp_path_factory, shut_sockets):
    then, now = (tmp_path_factory.mktemp("run") / "notes.txt" for _ in range(2))
    with agent_stub(api, then) as stub, use_cassette(path, "once"):
        recorded = converse(api.model(stub.url, KEY), way, then)
    assert recorded[:2] == ({"path": str(then)}, f"I read {then}: héllo 😀")
    assert KEY in str(stub.seen[0].headers)

    text = path.read_text()
    unsplit = text.replace("|", "")
    for private in (KEY, apis.AWS_KEY_ID, apis.GOOGLE_PROJECT, str(then.parent), "pytest-of"):
        assert private not in unsplit
    assert "novel_field" in text
    first, second = read_calls(path)
    assert [(c.input_tokens, c.output_tokens) for c in (first, second)] == [(10, 5)] * 2
    place = re.fullmatch("Read (.*) now", second.user_text)[1]
    assert first.tool_calls == [("read_file", {"path": place})]
    assert second.text == f"I read {place}: héllo 😀"
    assert first.usd or first.model == "llama3.2"

    shut_sockets()
    with use_cassette(path):
        replayed = converse(api.model(stub.url, OTHER_KEY), way, now)
    assert replayed == ({"path": str(now)}, f"I read {now}: héllo 😀", *recorded[2:])

    with pytest.raises(CassetteMismatch, match="Skim"), use_cassette(path) as cassette:  # noqa: PT012
        answer, attempts = cassette.answer, []
        cassette.answer = lambda *request: attempts.append(request) or answer(*request)
        converse(api.model(stub.url, OTHER_KEY), way, now, verb="Skim")
    assert len(attempts) == 1


@every_api
@pytest.mark.parametrize("way", ["invoke", "stream"])
def test_an_error_replays_without_the_key_that_it_echoes(api, way, stub, path, shut_sockets):
    problem = {"message": f"Bad key {KEY}", "code": 400, "status": "INVALID_ARGUMENT"}
    kind = {"x-amzn-errortype": "ValidationException"}
    stub.respond = lambda _: Reply({"error": problem, **problem}, 400, kind)
    errors = []
    for mode in ("once", "none"):
        with use_cassette(path, mode), pytest.raises(Exception, match="Bad key") as caught:
            asyncio.run(ask(api.model(stub.url, KEY), way, "Hello"))
        errors.append(caught.type)
        shut_sockets()
    assert errors[0] is errors[1]
    assert KEY not in path.read_text()


@every_api
@pytest.mark.parametrize("way", ["stream", "astream"])
def test_a_stream_that_the_caller_leaves_replays(api, way, stub, path, shut_sockets):
    async def first_words(model):
        if way == "stream":
            return next(chunk.text for chunk in model.stream("Go") if chunk.text)
        return await anext(chunk.text async for chunk in model.astream("Go") if chunk.text)

    stub.respond = lambda seen: api.reply(seen, "A long answer. " * 40, None)
    for mode in ("once", "none"):
        with use_cassette(path, mode):
            assert asyncio.run(first_words(api.model(stub.url, KEY))) == "A long "
        shut_sockets()


@every_api
def test_a_key_split_over_events_is_not_stored(api, stub, path):
    stub.respond = lambda seen: api.reply(seen, f"Your key is {KEY}, is it not?", None)
    with use_cassette(path, "once"):
        asyncio.run(ask(api.model(stub.url, KEY), "stream", "Go"))
    assert read_calls(path)[0].text == "Your key is @{secret:1}, is it not?"


STREAMS = {
    "/v1/chat/completions": apis.openai_chat,
    "/v1/chat/completions#stream": apis.openai_chat,  # As Mistral's SDK sends it.
    "/v1/responses": apis.openai_responses,
    "/v1/messages": apis.anthropic,
    "/v1beta/models/g:streamGenerateContent?alt=sse": apis.gemini,
    "/v1beta/models/g:streamGenerateContent": lambda _, text, args: Reply(
        json.dumps(apis.gemini_chunks(text, args), indent=2).encode(),
        headers={"content-type": "application/json"},
    ),
    "/model/m/converse-stream": apis.converse,
    "/model/m/invoke-with-response-stream": apis.invoke_model,
    "/api/chat": apis.ollama,
    "/v2/chat": apis.cohere,
}


@pytest.mark.parametrize("route", STREAMS)
def test_a_stream_replays_byte_for_byte_with_its_unknown_fields(route, stub, path):
    text = 'Quotes ", a \\, a | and\nlines: 日本語 😀 @ ' * 3
    stub.respond = lambda seen: STREAMS[route](seen, text, None)
    bodies = []
    for mode in ("once", "none"):
        with use_cassette(path, mode):
            sent = {"model": "m", "stream": True, **apis.NOVEL}
            bodies.append(httpx.post(stub.url + route, json=sent).content)
    assert store.load(path).calls[0].response.stream
    assert (read_calls(path)[0].text, read_calls(path)[0].input_tokens) == (text, 10)
    assert bodies[0] == bodies[1]


def openai_embeddings(url):
    from langchain_openai import OpenAIEmbeddings

    where = {"base_url": f"{url}/v1", "api_key": KEY, "check_embedding_ctx_length": False}
    return OpenAIEmbeddings(model="text-embedding-3-small", **where)


def gemini_embeddings(url):
    from langchain_google_genai import GoogleGenerativeAIEmbeddings

    return GoogleGenerativeAIEmbeddings(model="gemini-embedding-001", base_url=url, api_key=KEY)


def bedrock_embeddings(url):
    from langchain_aws import BedrockEmbeddings

    client = APIS["converse"].model(url, KEY).client
    return BedrockEmbeddings(client=client, model_id="amazon.titan-embed-text-v2:0")


def ollama_embeddings(url):
    from langchain_ollama import OllamaEmbeddings

    return OllamaEmbeddings(model="nomic-embed-text", base_url=url)


VECTOR = [0.1, -1e-07, 1 / 3, 2.0]
EMBEDDINGS = {
    openai_embeddings: ({"data": [{"embedding": VECTOR}], "usage": {"prompt_tokens": 3}}, 3),
    gemini_embeddings: ({"embeddings": [{"values": VECTOR}]}, None),
    bedrock_embeddings: ({"embedding": VECTOR, "inputTextTokenCount": 3}, 3),
    ollama_embeddings: ({"embeddings": [VECTOR], "prompt_eval_count": 3}, 3),
}


@pytest.mark.parametrize("make", EMBEDDINGS)
def test_embeddings(make, stub, path, shut_sockets):
    reply, tokens = EMBEDDINGS[make]
    stub.respond = lambda _: Reply(reply)
    for mode in ("once", "none"):
        with use_cassette(path, mode):
            assert make(stub.url).embed_query("a cat") == VECTOR
            assert asyncio.run(make(stub.url).aembed_query("a dog")) == VECTOR
        shut_sockets()
    assert [call.input_tokens for call in read_calls(path)] == [tokens] * 2
    with pytest.raises(CassetteMismatch, match="cow"), use_cassette(path):
        make(stub.url).embed_query("a cow")
