"""Hosted traffic that other projects recorded, in the folder AGENT_TESTKIT_PUBLIC_CASSETTES."""

import gzip
import json
import os
import re
from pathlib import Path

import httpx
import pytest
import yaml
import yaml_rs

from agent_testkit import use_cassette
from agent_testkit.cassette.intercept import side_traffic
from agent_testkit.cassette.storage import store
from agent_testkit.cassette.upkeep import checking, dialects, foreign_files, importing, showing
from agent_testkit.settings import Settings
from agent_testkit.wire import framing
from tests.kit.providers.clients import NO_CERTIFICATES

FOLDER = os.environ.get("AGENT_TESTKIT_PUBLIC_CASSETTES")
FILES = sorted(Path(FOLDER).glob("*/*.yaml*")) if FOLDER else []
INPUT_TOKENS = re.compile(
    rb'"(?:prompt_tokens|input_tokens|promptTokenCount|inputTokens|prompt_eval_count'
    rb'|inputTextTokenCount|inputTokenCount|prompt_token_count)": ?(\d+)'
)
STAND_IN = re.compile(r"redacted-secret-\d{6}|0{10}\d\d")


def plain_replies(file):
    """The replies in a file, read without the importer: bytes, or JSON data."""
    raw = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
    data = yaml.load(raw, yaml.CSafeLoader)
    if "cassetter" in file.parent.name:
        data = yaml_rs.loads(raw.decode(), parse_datetime=False)
    for reply in data.get("responses") or [each["response"] for each in data["interactions"]]:
        body = reply.get("body", {})
        content = body.get("string", body.get("content", reply.get("content")))
        content = reply.get("parsed_body", content)
        if isinstance(content, str):
            content = bytes.fromhex(content) if body.get("type") == "binary" else content.encode()
        is_packed = isinstance(content, bytes) and content.startswith(b"\x1f\x8b")
        yield gzip.decompress(content) if is_packed else content


def is_equal_but_for_secrets(replayed, original):
    if isinstance(original, bytes):
        if replayed == original:
            return True
        try:
            original = json.loads(original)
        except ValueError:
            return fits(replayed.decode("latin-1"), original.decode("latin-1"))
    return fits(json.dumps(json.loads(replayed)), json.dumps(original))


def fits(replayed, original):
    kept = map(re.escape, STAND_IN.split(replayed))
    return replayed == original or re.fullmatch(r"[^\s\"]+".join(kept), original)


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}/{file.name}")
def test_it_imports_and_replays_with_equal_content(file, path, shut_sockets):
    shut_sockets()
    store.save(path, importing.convert(file, Settings())[0])
    assert checking.check([path], Settings(), None).problems == []
    assert "Total: " in showing.transcript(path, None)

    calls = zip(dialects.calls_in(foreign_files.load(file)), plain_replies(file), strict=True)
    calls = [pair for pair in calls if not side_traffic.kind_of(pair[0].url, pair[0].headers)]
    with use_cassette(path) as cassette, httpx.Client(verify=NO_CERTIFICATES) as client:
        for call, original in calls:
            sent = [(name, value.encode()) for name, value in call.headers]
            request = httpx.Request(call.method, call.url, headers=sent, content=call.body)
            reply = client.send(request)
            assert reply.status_code == call.reply.status
            assert is_equal_but_for_secrets(reply.content, original)

            documents = framing.documents(reply.headers.get("content-type", ""), reply.content)
            counts = INPUT_TOKENS.findall(json.dumps(list(documents)).encode())
            counts += [value for name, value in call.reply.headers if "input-token-count" in name]
            if counts:
                usage = cassette.exchanges[-1].usage
                assert usage, call.url
                assert usage.input >= min(map(int, counts))
                assert usage.output is not None
                assert usage.model
