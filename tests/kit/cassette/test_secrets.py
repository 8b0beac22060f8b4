import base64
import gzip
import json

import pytest

from agent_testkit import CassetteMismatch
from agent_testkit.cassette.scrub import scrub
from tests.kit.cassette.tape import CLIENT
from tests.kit.stub import Reply, chat, chat_events, sse

MARKER = "marker7Secret9Value3xyz"


def assert_clean(tape, *values):
    for file in tape.path.parent.rglob("*.yaml"):
        text = file.read_text()
        for value in values or [MARKER]:
            assert value not in text
            assert value not in text.replace("|", "")


@pytest.mark.parametrize(
    "sent",
    [
        {"headers": {"Authorization": f"Bearer {MARKER}"}},
        {"headers": {"X-API-Key": MARKER}},
        {"headers": {"X-Vendor-Thing": MARKER}},
        {"headers": {"Cookie": f"a=1; session={MARKER}"}},
        {"headers": {"OpenAI-Organization": MARKER}},
        {"auth": ("user", MARKER)},
        {"params": {"api_key": MARKER}},
        {"params": {"key": MARKER}},
        {"data": {"client_secret": MARKER}},
        {"json": {"api_key": MARKER}},
        {"json": {"currentPassword": MARKER}},
        {"content": json.dumps({"password": MARKER})},
        {"content": f"<password>{MARKER}</password>", "headers": {"content-type": "text/xml"}},
        {"data": {"password": MARKER}, "files": {"f": b"x"}},
        {
            "content": gzip.compress(json.dumps({"access_token": MARKER}).encode()),
            "headers": {"content-encoding": "gzip", "content-type": "application/json"},
        },
    ],
)
def test_a_credential_is_stored_nowhere_even_when_echoed(tape, sent):
    tape.stub.respond = lambda request: Reply({"error": f"Bad key {MARKER}."}, 401)
    assert tape.both(lambda: CLIENT.post(tape.stub.url, **sent).status_code) == (401, 401)
    assert_clean(tape)


def test_replay_takes_any_key_or_none(tape):
    with tape.record():
        CLIENT.post(f"{tape.url}?key={MARKER}", json={"messages": [{"content": "hi"}]})
    with tape.replay():
        CLIENT.post(f"{tape.url}?key=x", json={"messages": [{"content": "hi"}]}, auth=("a", "b"))


@pytest.mark.parametrize(
    "reply",
    [
        lambda: Reply(b"ok", headers={"SET-cookie": f"id={MARKER}; Path=/"}),
        lambda: Reply(MARKER.encode(), headers={"Anthropic-Organization-Id": MARKER}),
        lambda: Reply({"data": {"refresh_token": MARKER}}),
        lambda: Reply({"bot_token": MARKER}),
        lambda: Reply({"signing_secret": MARKER}),
        lambda: Reply({"SecretString": json.dumps({"password": MARKER})}),
        lambda: Reply(rb'{"access_token":"a\/%s"}' % MARKER.encode()),
        lambda: Reply({"url": f"https://example.com/a.png?sp=r&sig={MARKER}%3D"}),
        lambda: Reply(f"AccountName=x;AccountKey={MARKER}==;Suffix=y".encode()),
        lambda: Reply(f"access_token={MARKER}&scope=all".encode()),
        lambda: Reply(f"<SessionToken>{MARKER}</SessionToken>".encode()),
        lambda: Reply(
            gzip.compress(json.dumps({"access_token": MARKER}).encode()),
            headers={"content-encoding": "gzip"},
        ),
    ],
)
def test_what_a_server_hands_out_is_not_stored(tape, reply):
    tape.stub.respond = lambda request: reply()
    with tape.record():
        CLIENT.get(tape.stub.url)
    CLIENT.cookies.clear()
    assert_clean(tape)


def test_a_token_that_is_handed_out_and_sent_on_still_replays(tape):
    tape.stub.respond = lambda request: Reply({"access_token": MARKER})

    def scenario():
        token = CLIENT.post(f"{tape.stub.url}/login").json()["access_token"]
        return CLIENT.post(f"{tape.stub.url}/use", json={"as": {"who": token}}).status_code

    assert tape.both(scenario) == (200, 200)
    assert_clean(tape)


def test_a_secret_from_the_environment_is_bound_to_this_runs(tape, monkeypatch):
    monkeypatch.setenv("SHOP_API_TOKEN", MARKER)
    with tape.record():
        tape.ask(f"env: {MARKER}")
    assert_clean(tape)
    monkeypatch.setenv("SHOP_API_TOKEN", "another-1-token")
    with tape.replay():
        assert tape.ask("env: another-1-token") == "env: another-1-token"


@pytest.mark.parametrize(
    "template",
    [
        *("sk-proj-{}", "ghp_{}", "Bearer {}", "eyJhbGciOiJI.eyJ{}.c2ln"),
        *("postgres://me:{}@db/x", "UID=sa; PWD={};", "user=app password={} dbname=x"),
    ],
)
def test_a_known_shape_split_over_events_is_removed(tape, template):
    text = "Use\n" + template.format(MARKER)
    tape.stub.respond = lambda request: sse(chat_events(list(text)))
    with tape.record():
        tape.post("hi")
    assert_clean(tape)
    assert scrub({"k": [text]}) != {"k": [text]}


def test_a_secret_split_over_plain_events_or_inside_binary_is_removed(tape, monkeypatch):
    monkeypatch.setenv("SHOP_SECRET", MARKER)
    pieces = [f"data: {MARKER[at : at + 6]}\n\n".encode() for at in range(0, len(MARKER), 6)]
    replies = iter([sse(pieces), Reply(b"\0\xff" + MARKER.encode())])
    tape.stub.respond = lambda request: next(replies)
    with tape.record():
        CLIENT.get(tape.stub.url)
        CLIENT.get(tape.stub.url)
    assert_clean(tape, MARKER[:6], base64.b64encode(b"\0\xff" + MARKER.encode()).decode())


@pytest.mark.parametrize(
    ("path", "account"),
    [
        ("/v1/projects/my-shop-4711/locations/us/x", "my-shop-4711"),
        ("/model/arn%3Aaws%3Abedrock%3Aus-east-1%3A210987654321%3Aprofile/x", "210987654321"),
    ],
)
def test_account_ids_in_a_path_are_bound(tape, path, account):
    tape.stub.respond = lambda request: Reply({"owner": account})
    with tape.record():
        CLIENT.get(tape.stub.url + path)
    assert_clean(tape, account)
    with tape.replay():
        reply = CLIENT.get(tape.stub.url + path.replace(account, "111122223333"))
    assert reply.json() == {"owner": "111122223333"}


def test_users_add_patterns_for_personal_data(tape):
    text = "Write to\nuser@example.com"
    patterns = [r"[\w.]+@example\.com"]
    assert tape.both(lambda: tape.ask(text), secret_patterns=patterns) == (text, text)
    assert_clean(tape, "user@example.com")


def test_ordinary_data_is_untouched(tape, monkeypatch):
    monkeypatch.setenv("OLLAMA_API_KEY", "ollama")
    arguments = {"password": "correct-horse-battery-9", "key": "ollama", "task-id": "risk-free"}
    tape.stub.respond = lambda request: chat(calls=[("login", arguments)])
    live, replayed = tape.both(
        lambda: tape.post("ollama", headers={"Authorization": "Bearer ollama"}).content
    )
    assert live == replayed
    assert "@{secret" not in tape.text


def test_a_query_field_named_key_is_data_unless_it_looks_like_a_key(tape):
    tape.stub.respond = lambda request: Reply(b"ok")
    with tape.record():
        CLIENT.get(f"{tape.stub.url}?key=user42")
    with pytest.raises(CassetteMismatch, match="user43"), tape.replay():
        CLIENT.get(f"{tape.stub.url}?key=user43")


def test_every_kind_of_write_is_scrubbed_and_so_is_a_mismatch(tape):
    headers = {"Authorization": f"Bearer {MARKER}"}
    for texts in (["a"], ["a", "b"], ["b"]):
        with tape.record("new_episodes"):
            for text in texts:
                tape.ask(f"{text} {MARKER}", headers=headers)
        assert_clean(tape)
    with pytest.raises(ZeroDivisionError), tape.record():
        tape.ask(f"c {MARKER}", headers=headers) and 1 / 0
    assert_clean(tape)
    with pytest.raises(CassetteMismatch) as caught, tape.replay():
        tape.ask(f"d {MARKER}", headers=headers)
    assert MARKER not in str(caught.value)


@pytest.mark.parametrize(
    "fields",
    [
        {"mcp_servers": [{"authorization_token": MARKER}]},
        {"tools": [{"type": "mcp", "headers": {"X-Api-Key": MARKER}}]},
        {"metadata": {"hook": f"https://example.com/services/T01/B01/{MARKER}"}},
    ],
)
def test_a_credential_deep_in_a_model_request(tape, fields):
    assert tape.both(lambda: tape.ask("hi", **fields)) == ("hi", "hi")
    assert_clean(tape)


def test_a_variable_that_is_unset_again_before_saving(tape, monkeypatch):
    with tape.record(), monkeypatch.context() as patch:
        patch.setenv("SHOP_API_KEY", MARKER)
        tape.ask(MARKER)
    assert_clean(tape)


def test_a_password_in_a_prompt_before_it_is_used_as_one(tape):
    def scenario(password=MARKER):
        answer = tape.ask(f"Log in with {password}, please.")
        tape.post("login", headers={"X-Api-Key": password})
        return answer

    assert tape.both(scenario) == (f"Log in with {MARKER}, please.",) * 2
    assert_clean(tape)
    with pytest.raises(CassetteMismatch), tape.replay():
        scenario("None")


def test_a_pass_phrase_in_a_prompt_before_it_is_used(tape):
    def scenario():
        tape.ask("Log in with my long pass phrase")
        return tape.ask("done", metadata={"password": "my long pass phrase"})

    assert tape.both(scenario) == ("done", "done")
    assert_clean(tape, "long pass")


@pytest.mark.parametrize("key", ["", "dummy"])
def test_a_tools_key_in_the_query_is_not_needed_on_replay(tape, key):
    tape.stub.respond = lambda request: Reply(b"rain")
    with tape.record():
        CLIENT.get(tape.stub.url, params={"appid": MARKER, "q": "Oslo"})
    with tape.replay():
        assert CLIENT.get(tape.stub.url, params={"appid": key, "q": "Oslo"}).text == "rain"


def test_identifiers_and_source_code_are_not_taken_for_keys(tape):
    page = b"sk-learn-classification-tutorial hf_hub_download_with_retry_and_cache "
    page += b"Client(api_key=settings.OPENAI_API_KEY)"
    page += b' {"existingSecret": "postgres-v2", "lastPassword": "2026-03-01T10:00:00Z"}'
    tape.stub.respond = lambda request: Reply(page)
    assert tape.both(lambda: CLIENT.get(tape.stub.url).content) == (page, page)


def test_other_text_in_place_of_a_secret_fails(tape, monkeypatch):
    with tape.record(), monkeypatch.context() as patch:
        patch.setenv("SHOP_API_KEY", MARKER)
        tape.ask(f"The tool returned: {MARKER}")
    with pytest.raises(CassetteMismatch, match="has a secret"), tape.replay():
        tape.ask("The tool returned: FileNotFoundError")


def test_a_key_field_of_one_service_says_nothing_of_another(tape):
    def scenario(key):
        CLIENT.get(f"{tape.stub.url}/maps", params={"key": MARKER})
        CLIENT.get(f"{tape.stub.url}/store", params={"key": key})

    tape.stub.respond = lambda request: Reply(b"ok")
    with tape.record():
        scenario("a")
    with pytest.raises(CassetteMismatch, match=r"query\.key"), tape.replay():
        scenario("b")


def test_a_pass_phrase_and_very_many_cookies(tape):
    cookies = [f"cookie-{number}-value" for number in range(80)]
    replies = (Reply(b"ok", headers={"set-cookie": f"id={value}"}) for value in cookies)
    tape.stub.respond = lambda request: next(replies, chat(f"{cookies[70]} my long pass phrase"))
    with tape.record():
        for _ in cookies:
            CLIENT.post(tape.stub.url, json={"password": "my long pass phrase"})
        tape.ask("hi")
    CLIENT.cookies.clear()
    assert_clean(tape, "cookie-", "long pass")


@pytest.mark.parametrize("name", ["PGPASSWORD", "NGROK_AUTHTOKEN", "SECRET_KEY_BASE", "DB_PWD"])
def test_secret_variables_under_other_names(tape, monkeypatch, name):
    monkeypatch.setenv(name, MARKER)
    with tape.record():
        tape.ask(MARKER)
    assert_clean(tape)


def test_a_project_named_in_plain_words_is_no_secret_in_a_prompt(tape, monkeypatch):
    with monkeypatch.context() as patch, tape.record():
        patch.setenv("GCP_PROJECT_ID", "support-agent")
        tape.ask("You are the support-agent.")
    with tape.replay():
        assert tape.ask("You are the support-agent.")


@pytest.mark.parametrize(
    "place",
    [
        lambda value: {"params": {"token": value}},
        lambda value: {"json": {"key": value}},
        lambda value: {"data": {"device_token": value}},
        lambda value: {"headers": {"X-Order": value}},
    ],
)
def test_what_may_be_a_key_or_an_id_is_not_stored_and_still_matched(tape, monkeypatch, place):
    other = MARKER[::-1]
    tape.stub.respond = lambda request: Reply({"token": MARKER})
    live, replayed = tape.both(lambda: CLIENT.post(tape.stub.url, **place(MARKER)).json())
    assert live == replayed
    assert_clean(tape)
    for wrong in (other, "None"):
        with pytest.raises(CassetteMismatch, match="If that is a key"), tape.replay():
            CLIENT.post(tape.stub.url, **place(wrong))
    monkeypatch.setenv("SHOP_API_KEY", other)
    with tape.replay():
        assert CLIENT.post(tape.stub.url, **place(other)).json() == {"token": other}


def test_a_key_from_the_environment_is_not_needed_in_a_form(tape, monkeypatch):
    tape.stub.respond = lambda request: Reply(b"sent")
    with monkeypatch.context() as patch, tape.record():
        patch.setenv("PUSH_TOKEN", MARKER)
        CLIENT.post(tape.stub.url, data={"token": MARKER, "message": "hi"})
    with tape.replay():
        assert CLIENT.post(tape.stub.url, data={"token": "", "message": "hi"}).text == "sent"


def test_a_stand_in_moves_no_text_and_a_plain_cookie_is_data(tape):
    page = b"America/New_York /stop?token=a81f3c9d27e64b50a1 " + b"0123456789" * 9
    tape.stub.respond = lambda request: Reply(page, headers={"set-cookie": "tz=America/New_York"})
    live, replayed = tape.both(lambda: CLIENT.get(tape.stub.url).text)
    CLIENT.cookies.clear()
    assert (replayed[:29], replayed[47:]) == (live[:29], live[47:])
    assert_clean(tape, "a81f3c9d27e64b50a1")


@pytest.mark.parametrize("header", ["authorization", "cookie"])
def test_new_episodes_logs_in_again_for_its_live_calls(tape, header):
    def service(request):
        if request.path == "/login":
            as_cookie = Reply({}, headers={"set-cookie": f"id={MARKER}"})
            return as_cookie if header == "cookie" else Reply({"access_token": MARKER})
        return Reply({}, 200 if MARKER in request.headers.get(header, "") else 401)

    tape.stub.respond = service
    for limit in (10, 20):
        with tape.record("new_episodes"):
            token = CLIENT.post(f"{tape.stub.url}/login").json().get("access_token")
            headers = {"authorization": f"Bearer {token}"} if token else {}
            assert CLIENT.get(f"{tape.stub.url}/?limit={limit}", headers=headers).is_success
        CLIENT.cookies.clear()
    assert_clean(tape)


def test_new_episodes_sends_no_made_up_token(tape):
    tape.stub.respond = lambda request: Reply({"access_token": MARKER})
    with tape.record():
        CLIENT.post(f"{tape.stub.url}/login")
    with pytest.raises(CassetteMismatch, match="`rewrite`"), tape.record("new_episodes"):  # noqa: PT012
        token = CLIENT.post(f"{tape.stub.url}/login").json()["access_token"]
        CLIENT.get(tape.stub.url, headers={"authorization": f"Bearer {token}"})
    assert len(tape.stub.seen) == 1


def test_a_load_balancers_cookie_is_no_login(tape):
    tape.stub.respond = lambda request: Reply({}, headers={"set-cookie": f"AWSALB={MARKER}"})
    for _ in range(2):
        with tape.record("new_episodes"):
            for number in range(2):
                CLIENT.post(f"{tape.stub.url}/orders/{number}")
        CLIENT.cookies.clear()
    assert len(tape.stub.seen) == 2
