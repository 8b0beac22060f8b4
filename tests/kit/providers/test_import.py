"""`agent-testkit cassette import`."""

import gzip
import json
import subprocess
from pathlib import Path

import brotli
import httpx
import pytest
import vcr
import yaml

from agent_testkit import CassetteMismatch, use_cassette
from agent_testkit.cassette import read_calls
from agent_testkit.cassette.storage import store
from agent_testkit.cassette.upkeep import dialects
from tests.kit.providers import apis
from tests.kit.providers.apis import APIS, KEY
from tests.kit.providers.clients import connect
from tests.kit.stub import Reply, chat

URL = "http://127.0.0.1:4010/v1/chat/completions"
ASKED = {"model": "gpt-4o-mini", "messages": [{"role": "user", "content": "Héllo"}]}
ANSWER = chat(f"Your key is {KEY}").body
TEXT = json.dumps(ANSWER)
SENT = {"method": "POST", "uri": URL, "headers": {"Authorization": [f"Bearer {KEY}"]}}
JSON = {"Content-Type": ["application/json"], "Date": ["Tue, 03 Feb 2026 10:00:00 GMT"]}
GZIP = JSON | {"Content-Encoding": ["gzip"]}
OK = {"status": {"code": 200, "message": "OK"}}
REQUEST = SENT | {"body": json.dumps(ASKED)}
RESPONSE = OK | {"headers": JSON, "body": {"string": TEXT}}
PEER_PYTHON = Path(__file__).parents[3] / ".venv-bench/bin/python"


def classic(request=REQUEST, response=RESPONSE):
    return {"interactions": [{"request": request, "response": response}], "version": 1}


def write(name, data):
    file = Path(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    text = data if isinstance(data, str) else (json.dumps if ".json" in name else yaml.dump)(data)
    file.write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return file


DIALECTS = {
    "classic.yaml": classic(),
    "classic.json": classic(),
    "classic.yaml.gz": classic(),
    "bom-and-crlf.yml": "\ufeff" + yaml.dump(classic()).replace("\n", "\r\n"),
    "gzipped-body.yaml": classic(
        response=OK | {"headers": GZIP, "body": {"string": gzip.compress(TEXT.encode())}}
    ),
    "old-httpx.yaml": classic(response={"status_code": 200, "headers": GZIP, "content": TEXT}),
    "parsed-body.yaml": classic(
        SENT | {"parsed_body": ASKED}, OK | {"headers": JSON, "parsed_body": ANSWER}
    ),
    "two-lists.yaml.gz": {
        "requests": [REQUEST],
        "responses": [RESPONSE | {"headers": JSON | {"Content-Type": "**REDACTED**"}}],
    },
    "file-body.yaml": yaml.dump(classic(SENT | {"body": "BODY"})).replace(
        "BODY",
        f"!!python/object/new:_io.BytesIO {{state: !!python/tuple ['{json.dumps(ASKED)}', 0]}}",
    ),
    "cassetter.yaml": classic(
        SENT | {"body": {"type": "json", "content": ASKED}},
        {
            "status": 200,
            "headers": JSON,
            "body": {"type": "binary", "content": TEXT.encode().hex()},
        },
    ),
}


@pytest.mark.parametrize("name", DIALECTS)
def test_each_dialect_is_scrubbed_and_replays_strictly(name, run, path, shut_sockets):
    source = write(name, DIALECTS[name])
    before = source.read_bytes()
    result = run("import", source, path)
    assert (result.exit_code, result.output) == (0, f"{name} -> {path}: 1 call.\n1 imported.\n")
    assert source.read_bytes() == before
    assert KEY not in path.read_text()
    assert str(store.load(path).recorded) == "2026-02-03"
    assert [(call.user_text, call.tokens) for call in read_calls(path)] == [("Héllo", 15)]
    shut_sockets()
    with use_cassette(path):
        assert httpx.post(URL, json=ASKED).json() == chat("Your key is redacted-secret-000001").body
    with pytest.raises(CassetteMismatch, match="gpt-5"), use_cassette(path):
        httpx.post(URL, json=ASKED | {"model": "gpt-5"})


@pytest.mark.parametrize("name", ["httpx", "httpx2", "aiohttp", "requests", "urllib3", "urllib"])
def test_what_vcrpy_writes_replays(name, run, stub, path, shut_sockets):
    packed = {"content-encoding": "gzip", "content-type": "text/plain"}
    replies = {
        "/json?q=1": Reply({"z": "é", "a": 1}),
        "/binary": Reply(b"\xff\x00"),
        "/gzip": Reply(gzip.compress(b"plain"), headers=packed),
        "/empty": Reply(b"", 404),
    }
    stub.respond = lambda seen: replies[seen.path]
    sent = {"method": "POST", "body": b"\xfe", "headers": {"content-type": "image/png"}}

    def scenario():
        with connect(name) as client:
            return [client.fetch(stub.url + route, **sent) for route in replies]

    with (
        use_cassette(path, "off", allow_hosts=[stub.url.removeprefix("http://")]),
        vcr.use_cassette("old.yaml"),
    ):
        scenario()
    assert run("import", "old.yaml", path).exit_code == 0
    shut_sockets()
    with use_cassette(path):
        text = json.dumps({"z": "é", "a": 1}).encode()
        assert scenario() == [(200, text), (200, b"\xff\x00"), (200, b"plain"), (404, b"")]


@pytest.mark.parametrize("api", ["openai", "anthropic", "gemini", "converse", "ollama"])
def test_an_sdk_stream_of_vcrpy_replays_in_another_folder(api, run, stub, path, shut_sockets):
    def said(run_number):
        file = f"/tmp/pytest-of-someone/pytest-{run_number}/test_a0/notes.txt"
        stub.respond = lambda seen: APIS[api].reply(seen, f"I read {file}.", None)
        chunks = APIS[api].model(stub.url, KEY).stream(f"Read {file}")
        assert "".join(chunk.text for chunk in chunks) == f"I read {file}."

    with (
        use_cassette(path, "off", allow_hosts=[stub.url.removeprefix("http://")]),
        vcr.use_cassette("old.yaml"),
    ):
        said(1)
    assert run("import", "old.yaml", path).exit_code == 0
    assert not any(secret in path.read_text() for secret in (KEY, apis.AWS_KEY_ID, "someone"))
    shut_sockets()
    with use_cassette(path, basetemp="/tmp/pytest-of-someone/pytest-2"):
        said(2)


@pytest.mark.skipif(not PEER_PYTHON.exists(), reason="needs the benchmarks' environment")
def test_what_cassetter_writes_replays(run, stub, shut_sockets):
    tricky = {"a": "no", "b": 1e19, "c": "2020-01-01", "d": "12:30", "e": "=", "f": {"code": 400}}
    scenario = (
        f"[httpx.post('{stub.url}/json', json={tricky}).json(), "
        f"httpx.get('{stub.url}/binary').content, httpx.put('{stub.url}', data={{'a': 1}}).content]"
    )
    replies = {"/json": Reply(tricky), "/binary": Reply(b"\xff\x00"), "/": Reply(b"")}
    stub.respond = lambda seen: replies[seen.path]
    script = (
        "import cassetter, httpx\nfor name in ('old/a.yaml', 'old/b.toml'):\n"
        f"    with cassetter.use_cassette(name, record_mode='all'): {scenario}"
    )
    subprocess.run([PEER_PYTHON, "-c", script], check=True)
    assert run("import", "old", "new").output.endswith("2 imported.\n")
    shut_sockets()
    for name in ("new/a.yaml", "new/b.yaml"):
        with use_cassette(name):
            assert eval(scenario) == [tricky, b"\xff\x00", b""]


def test_cassettes_of_pytest_recording_land_where_the_marker_looks(pytester, run, monkeypatch):
    monkeypatch.chdir(pytester.path)
    pytester.makepyprojecttoml("[tool.pytest.ini_options]")
    write(
        "tests/unit/test_chat.py",
        f"import httpx, pytest\n\n"
        f"@pytest.mark.cassette\nclass TestChat:\n"
        f"    @pytest.mark.parametrize('word', ['low', 'With Space'])\n"
        f"    def test_it(self, word):\n"
        f"        assert httpx.post({URL!r}, json={ASKED!r}).json()['usage']\n",
    )
    for word in ("low", "With Space"):
        write(f"tests/unit/cassettes/test_chat/TestChat.test_it[{word}].yaml", classic())
    assert run("import", "tests", "cassettes").exit_code == 0
    pytester.runpytest_subprocess("-p", "no:cacheprovider").assert_outcomes(passed=2)


def test_one_bad_file_does_not_stop_a_folder_and_nothing_is_overwritten(run):
    write("old/a.yaml", "interactions:\n- request: [\n")
    write("old/deep/b.json", classic())
    write("old/deep/b.yaml", classic(response=RESPONSE | {"body": {"string": "{}"}}))
    write("old/notes.yaml", "prompts: [{{ broken\n")
    write("old/taken.yaml", classic())
    write("new/taken.yaml", "mine")
    result = run("import", "old", "new")
    assert result.exit_code == 1
    assert "old/a.yaml:3: cannot be read" in result.stderr
    assert "old/deep/b.yaml: not imported, since new/deep/b.yaml exists" in result.stderr
    assert result.stdout.endswith("3 failed, 1 skipped, 1 imported.\n")
    assert Path("new/taken.yaml").read_text() == "mine"
    assert read_calls("new/deep/b.yaml")[0].tokens == 15
    assert run("import", "old", "new").stdout.endswith("1 already there.\n")


def test_a_file_is_not_imported_over_itself(run):
    before = write("old/a.yaml", classic()).read_text()
    assert "exists and differs" in run("import", "old", "old").stderr
    assert Path("old/a.yaml").read_text() == before


def test_it_says_what_it_leaves_out_and_uses_the_project_s_patterns(run, path):
    write("pyproject.toml", "[tool.agent-testkit]\nsecret_patterns = ['Héllo']\n")
    data = classic() | {"ws_interactions": [{}]}
    upload = {"uri": "http://localhost/v1/traces", "headers": {"User-Agent": ["OTel-OTLP"]}}
    data["interactions"] += classic(REQUEST | upload)["interactions"]
    result = run("import", write("a.yaml", data), path)
    assert "1 call. Left out: WebSocket traffic, call 2 (tracing)." in result.output
    assert "Héllo" not in path.read_text()


EXPLOSION = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
BAD = {
    "for the tag": "interactions: !!python/object/apply:os.mkdir [made]",
    "aliases expand": f"{EXPLOSION}interactions: *a60",
    "limit of 20,000,000": "interactions: &a [*a]",
    "deeper than the limit": "interactions: " + "[" * 300 + "]" * 300,
    "cannot be read": "interactions: " + "[" * 100_000,
    "merge conflict": "interactions:\n<<<<<<< HEAD\n- a: 1\n=======\n- a: 2\n>>>>>>> theirs\n",
    "not a cassette": "name: something else",
    "Expected `array`": "interactions: 5",
    "call 1: Object missing required field `response`": {"interactions": [{"request": REQUEST}]},
    "call 1: its address was not kept": classic(REQUEST | {"uri": "**REDACTED**"}),
    "$.request.method": classic(REQUEST | {"method": "POST."}),
    "compressed body is damaged": classic(
        response=OK | {"headers": GZIP, "body": {"string": b"\x1f\x8b\x08" + b"\xff" * 30}}
    ),
    "no valid status": classic(response={"body": {"string": ""}}),
    "has no body": classic(response=OK),
    "1 requests and 0 responses": {"requests": [REQUEST], "responses": []},
    "nothing to import": {"interactions": []},
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_is_refused_with_its_cause(message, run, path):
    result = run("import", write("bad.yaml", BAD[message]), path)
    assert result.exit_code == 1
    assert message in result.stderr
    assert "bad.yaml" in result.stderr
    assert not path.exists()
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("big.yaml", "#" * 2**21),
        ("big.yaml.gz", "#" * 2**21),
        ("body.yaml", classic(REQUEST, RESPONSE | {"headers": GZIP, "body": {"string": b"BIG"}})),
    ],
    ids=["file", "compressed file", "compressed body"],
)
def test_the_size_limit_holds_after_unpacking(name, data, run, path, monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 2**20)
    if name == "body.yaml":
        data["interactions"][0]["response"]["body"]["string"] = gzip.compress(bytes(2**21))
    assert "the limit of 1 MB" in run("import", write(name, data), path).stderr


def test_brotli_is_unpacked_or_refused(run, path, monkeypatch):
    headers, body = JSON | {"Content-Encoding": ["br"]}, brotli.compress(TEXT.encode())
    source = write("a.yaml", classic(response=OK | {"headers": headers, "body": {"string": body}}))
    assert run("import", source, path).exit_code == 0
    assert read_calls(path)[0].text == "Your key is @{secret:1}"
    monkeypatch.setattr(dialects, "find_spec", lambda name: None)
    assert "install the package brotli" in run("import", source, "other.yaml").stderr


def test_a_missing_source_is_named(run):
    result = run("import", "nowhere", "new")
    assert (result.exit_code, result.stderr) == (1, "nowhere: there is no such file or folder.\n")
