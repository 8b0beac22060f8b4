"""Any conversation, with any text and any split into events, saves, loads and replays equal."""

import json
import string
import uuid

import yaml_rs
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from agent_testkit.cassette.storage import yaml_text
from tests.kit.cassette.tape import CLIENT
from tests.kit.stub import Reply, chat, chat_events, sse

AWKWARD = [
    *"\n\r\t '\"\\#|-:,{}[]&*!%@`?>\0\x85\xa0\u2028\ufeff很🎉¦",
    *("@{", "@{piece}", ": ", " #", "\n\n", "  ", "---", "...", "null", "No", "1e5", "0o7", "1_0"),
    *(".inf", "a", "data: ", "2027-01-04", "<<"),
]
texts = st.one_of(st.text(), st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join))
scalars = st.one_of(
    texts, st.none(), st.booleans(), st.integers(), st.floats(allow_nan=False, allow_infinity=False)
)
data = st.recursive(
    scalars | st.just("k" * 1100),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(texts | st.just("k" * 1100), inner, max_size=3)
    ),
    max_leaves=8,
)
sharing_a_stub = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@settings(max_examples=10 * settings().max_examples)
@given(data)
def test_yaml_gives_back_what_was_written(value):
    text = yaml_text.dump({"value": value, "after": 1})
    for saved in (text, "\r\n".join(line.rstrip(" \t") for line in text.split("\n"))):
        loaded = yaml_rs.loads(saved, parse_datetime=False)
        assert json.dumps(loaded) == json.dumps({"value": value, "after": 1})


def test_yaml_gives_back_every_short_run_of_marks_in_every_position():
    marks = [*string.punctuation, " ", "a", "\n", "\xa0", ""]
    for text in {f"{start}{a}{b}" for start in ("", "a", "a ") for a in marks for b in marks}:
        value = {
            "a": [text, text],
            "b": {text: text},
            "c": [text, []],
            "d": {text: [[]]},
            "e": text,
        }
        assert yaml_rs.loads(yaml_text.dump(value), parse_datetime=False) == value


@sharing_a_stub
@given(st.lists(st.tuples(st.lists(texts, min_size=1, max_size=3), data, texts), max_size=4))
def test_conversations(tape, calls):
    answers = iter(answer for _, _, answer in calls)
    tape.stub.respond = lambda request: chat(next(answers))

    def scenario():
        history = []
        for added, extra, _ in calls:
            history = [*history[len(added) % 2 :], *added]
            yield tape.post(*history, extra=extra).content

    live, replayed = tape.both(lambda: list(scenario()))
    assert live == replayed


@sharing_a_stub
@given(st.lists(texts, max_size=12), st.integers(1, 400))
def test_streams_byte_for_byte(tape, pieces, size):
    body = b"".join(chat_events(pieces))
    chunks = [body[at : at + size] for at in range(0, len(body), size)]
    tape.stub.respond = lambda request: sse(chunks)
    live, replayed = tape.both(lambda: tape.post("hi").content)
    assert live == replayed == body


def events_of(body):
    lines = body.decode().split("\n\n")[:-2]
    return [json.loads(line.removeprefix("data: ")) for line in lines]


@sharing_a_stub
@given(texts, texts, st.lists(st.integers(0, 60), max_size=10))
def test_a_bound_value_under_any_split(tape, before, after, cuts):
    def respond(request):
        text = request.json["messages"][0]["content"]
        ends = [0, *sorted(cuts), None]
        return sse(chat_events([text[a:b] for a, b in zip(ends, ends[1:], strict=False)]))  # noqa: RUF007

    def scenario():
        text = f"{before} {uuid.uuid4()} {after}"
        choices = [choice for e in events_of(tape.post(text).content) for choice in e["choices"]]
        assert "".join(choice["delta"].get("content", "") for choice in choices) == text

    tape.stub.respond = respond
    tape.both(scenario)


@sharing_a_stub
@given(
    st.binary() | texts.map(str.encode) | data.map(lambda value: json.dumps(value).encode()),
    st.sampled_from(
        ["text/plain", "application/json", "text/event-stream", "application/x-ndjson"]
    ),
)
@example(rb'"\u0020@{"', "text/event-stream")
@example(rb'{"content": "\ud83c\udf89\/\u00E9@{ \ud83c", "b": "\u00e9@{"}', "application/x-ndjson")
def test_plain_http_byte_for_byte(tape, body, kind):
    tape.stub.respond = lambda request: Reply(request.body, headers={"content-type": kind})
    headers = {"content-type": kind}
    both = tape.both(lambda: CLIENT.put(tape.stub.url, content=body, headers=headers).content)
    assert both == (body, body)
