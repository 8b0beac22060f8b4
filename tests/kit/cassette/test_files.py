import re

import pytest

from agent_testkit.cassette import CassetteFileError, read_calls
from agent_testkit.cassette.storage import store
from tests.kit.cassette.tape import CLIENT
from tests.kit.stub import Reply


@pytest.fixture
def recorded(tape):
    with tape.record():
        tape.ask("First line\n第二行：こんにちは 🎉\n")
        tape.ask("First line\n第二行：こんにちは 🎉\n", "more")
    return tape


def test_prompts_read_as_plain_text_and_stand_once(recorded):
    assert "|\n        First line\n        第二行：こんにちは 🎉\n" in recorded.text
    assert recorded.text.count("こんにちは") == 2  # The prompt, and the stub's echo of it.


def test_a_long_message_is_stored_once_in_a_sliding_window(tape):
    image = "x" * 5000
    tape.both(lambda: [tape.ask(*texts) for texts in (["a", image, "b"], [image, "b", "c"])])
    assert tape.text.count(image) == 1


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.rstrip(),
    ],
)
def test_how_git_or_an_editor_saved_it_does_not_matter(recorded, resave):
    before = read_calls(recorded.path)
    recorded.path.write_bytes(resave(recorded.path.read_bytes()))
    assert read_calls(recorded.path) == before


@pytest.mark.parametrize(
    ("old", "new", "problem", "line_with"),
    [
        ("cassette: 1", "cassette: 2", "Upgrade agent-testkit", "cassette: 2"),
        ("- call: 2", "<<<<<<< HEAD\n- call: 2", "merge conflict", "<<<<<<<"),
        ("continues: 1", "continues: 7", "refers to something", "- call: 2"),
        ("continues: 1", "contnues: 1", "contnues", "- call: 2"),
        ("continues: 1", "continues: 1: 1", "damaged", "continues: 1: 1"),
        ("continues: 1", "continues: !!python/object/apply:os.getpid []", "damaged", None),
        ("continues: 1", "continues: !!python/name:os.getpid x", "tag", "!!python"),
        ("continues: 1", "json: {a: &a [1, 1], b: [*a, *a]}", "aliases", "*a"),
        ("continues: 1", "json: " + "[" * 300 + "]" * 300, "damaged", "[[["),
        ("continues: 1", "json:\n    " + "- " * 100_000 + "x", "nest", "- - -"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_line(recorded, old, new, problem, line_with):
    text = recorded.text.replace(old, new)
    recorded.path.write_text(text)
    line = text.count("\n", 0, text.index(line_with)) + 1 if line_with else r"\d+"
    with pytest.raises(CassetteFileError, match=rf"tape\.yaml:{line}: .*{problem}"):
        recorded.replay().__enter__()


def test_a_file_cut_inside_a_call_is_refused(recorded):
    text = recorded.text
    for match in re.finditer("\n", text[text.index("- call: 2") : text.rindex("seconds")]):
        recorded.path.write_text(text[: text.index("- call: 2") + match.start()])
        with pytest.raises(CassetteFileError, match="damaged"):
            read_calls(recorded.path)


@pytest.mark.parametrize(
    ("data", "problem"),
    [(b"", "not an agent-testkit"), (b"interactions: []", "cassette import"), (b"a\n\xff", ":2: ")],
)
def test_another_kind_of_file_is_named(tape, data, problem):
    tape.path.write_bytes(data)
    with pytest.raises(CassetteFileError, match=problem):
        read_calls(tape.path)


def test_a_huge_file_is_refused_unread(tape):
    with tape.path.open("wb") as file:
        file.truncate(store.MAX_BYTES + 2**20)
    with pytest.raises(CassetteFileError, match="257 MB is more than the limit of 256 MB"):
        read_calls(tape.path)


def test_rewrite_mends_a_damaged_file(tape):
    tape.path.write_text("<<<<<<< HEAD")
    assert tape.both(lambda: tape.ask("hi")) == ("hi", "hi")


def test_a_large_file_loads_whole_and_its_errors_have_the_right_line(tape):
    texts = [f"{number} {'word ' * 20_000}" for number in range(8)]
    assert tape.both(lambda: list(map(tape.ask, texts))) == (texts, texts)
    text = tape.text.replace("- call: 7", "- call: 7: 7")
    tape.path.write_text(text)
    line = text.count("\n", 0, text.index("7: 7")) + 1
    with pytest.raises(CassetteFileError, match=f":{line}: "):
        read_calls(tape.path)


@pytest.mark.parametrize("depth", [99, 260, 600])
def test_a_very_deep_body_replays(tape, depth):
    body, headers = '{"a":' * depth + "1" + "}" * depth, {"content-type": "application/json"}
    tape.stub.respond = lambda request: Reply(request.body, headers=headers)
    both = tape.both(lambda: CLIENT.put(tape.stub.url, content=body, headers=headers).text)
    assert both == (body, body)
