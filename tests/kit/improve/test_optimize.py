import json
import re
from pathlib import Path

import pytest

from agent_testkit.evals import load_suite
from agent_testkit.evals.improve.optimizer import optimize
from agent_testkit.evals.improve.rewriting import proposal
from agent_testkit.evals.improve.splits import split
from tests.kit.stub import Reply, chat


class Model:
    """Repeats the word in its prompt, in capitals if the prompt says SHOUT and it `obeys`."""

    def __init__(self):
        self.rewrite = lambda: chat("<new_prompt>SHOUT {{word}}</new_prompt>")
        self.obeys = lambda word: True
        self.requests, self.prompts = [], []

    def __call__(self, request):
        text = "\n".join(message["content"] for message in request.json["messages"])
        if "Rewrite the prompt" in text:
            self.requests.append(text)
            return self.rewrite()
        self.prompts.append(text)
        word = re.search(r"w\d\d", text)[0]
        return chat(word.upper() if "SHOUT" in text and self.obeys(word) else word)


@pytest.fixture
def model(cli, stub):
    stub.respond = Model()
    Path("say.txt").write_text("Say {{word}}\n")
    Path("words.csv").write_text(
        "word,__expected\n" + "".join(f"w{n},W{n}\n" for n in range(10, 30))
    )
    Path("s.yaml").write_text(f"""
prompts: [file://say.txt]
providers: [{{id: "openai:gpt-4o-mini", config: {{apiBaseUrl: "{stub.url}/v1", apiKey: made-up}}}}]
tests: file://words.csv
""")
    return stub.respond


def held_out():
    return {case.vars["word"] for case in split(load_suite("s.yaml").cases, 0.4, 0).test}


def run(**options):
    return optimize("s.yaml", **{"record_mode": "off", **options})


def test_a_real_gain_is_found_written_and_replayed(cli, model, stub):
    output = cli("optimize s.yaml --record-mode new_episodes --output r.json").stdout
    for part in ("against say.txt: better", "Wrote say.optimized.txt", "A real gain"):
        assert part in output
    assert f"Used {len(stub.seen)} of 200 calls" in output
    assert Path("say.optimized.txt").read_text() == "SHOUT {{word}}\n"
    assert Path("say.txt").read_text() == "Say {{word}}\n"
    assert "0.0% -> 100.0%" in cli("compare r.json").output
    stub.seen.clear()
    replayed = cli("optimize s.yaml --record-mode none --output r.json").stdout
    assert re.sub(".*latency.*\n", "", replayed) == re.sub(".*latency.*\n", "", output)
    assert stub.seen == []


def test_the_search_gets_the_checks_reasons_and_never_a_held_out_case(model):
    run()
    assert re.search(r"output: w(\d\d)\nfeedback: Failed: equals: W\1", model.requests[0])
    secret, searched = held_out(), " ".join(model.requests + model.prompts[:-16])
    assert len(secret) == 8
    assert not [word for word in secret if word in searched.lower()]
    assert {prompt[-3:] for prompt in model.prompts[-16:]} == secret


def test_a_gain_on_the_searched_cases_alone_is_no_gain(model):
    secret = held_out()
    model.obeys = lambda word: word not in secret
    found = run()
    assert (found.gained, found.best.template) == (False, "SHOUT {{word}}")
    assert found.verdict.startswith("No real gain: the held-out cases show no detectable")


@pytest.mark.parametrize("budget", [35, 50, 70])
def test_candidates_differ_and_the_budget_holds(model, stub, budget):
    model.rewrite = lambda: chat(f"<new_prompt>SHOUT, take {len(model.requests)}: {{{{word}}}}")
    model.obeys = lambda word: word < "w20"
    found = run(budget=budget)
    assert found.calls == len(stub.seen) <= budget
    assert len(set(found.candidates)) == len(model.requests) >= 1 + (budget > 35)
    assert all(any(text[:-8] in sent for sent in model.prompts) for text in found.candidates)


def test_useless_rewrites_are_said_to_be_so(cli, model):
    model.rewrite = lambda: chat("<new_prompt>SHOUT {{word}} {{env.HOME}}")
    output = cli("optimize s.yaml --record-mode off --budget 50").stdout
    assert "No real gain: no rewrite was usable" in output
    assert list(Path().glob("*.optimized*")) == []


def test_a_failing_rewriter_is_an_error_and_not_a_lack_of_gain(model):
    model.rewrite = lambda: Reply({"error": {"message": "no such model"}}, 404)
    with pytest.raises(ValueError, match=r"could not write.*no such model"):
        run()
    model.rewrite = lambda: chat("")
    with pytest.raises(ValueError, match="Raise max_tokens"):
        run()


def test_an_outage_under_the_old_prompt_is_no_gain(model, stub):
    down = {f"Say {word}" for word in held_out()}
    stub.respond = lambda r: (
        Reply({}, 400) if r.json["messages"][0]["content"] in down else model(r)
    )
    found = run()
    assert (found.gained, found.errors) == (False, 8)
    assert "No gain is proven" in found.verdict


def test_a_prompt_that_already_passes_is_left_alone(model):
    Path("say.txt").write_text("SHOUT {{word}}")
    assert "saw nothing to fix" in run().verdict
    assert model.requests == []


def test_a_chat_has_its_system_message_rewritten_and_no_file_is_overwritten(model):
    messages = [{"role": "system", "content": "Hi."}, {"role": "user", "content": "{{word}}"}]
    Path("say.json").write_text(json.dumps(messages))
    Path("say.optimized.json").write_text("mine")
    Path("s.yaml").write_text(Path("s.yaml").read_text().replace("say.txt", "say.json"))
    model.rewrite = lambda: chat("<new_prompt>SHOUT")
    path = run().save()
    assert (path.name, Path("say.optimized.json").read_text()) == ("say.optimized-2.json", "mine")
    assert json.loads(path.read_text()) == [{"role": "system", "content": "SHOUT"}, messages[1]]


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        ("Sure!\n<new_prompt>\nB {{ a }} {{b|dump}}\n</new_prompt>", "B {{ a }} {{b|dump}}"),
        ("<new_prompt>Only {{a}}", "Only {{a}}\n\nb: {{ b | dump }}"),
        ("<new_prompt>{{a}} {{ b | dump }} {{expected}}", None),
        ("<new_prompt>{{a}} {{ b | dump }} {% if", None),
        ("<new_prompt></new_prompt>", None),
        ("I cannot improve {{a}} {{ b | dump }}.", None),
    ],
)
def test_a_rewrite_keeps_the_variables(reply, text):
    assert proposal(reply, "A {{a}} {{ b | dump }}") == text


def test_the_split_ignores_order_and_keeps_twins_together(model):
    Path("words.csv").write_text(
        "word,__expected\n" + "".join(f"w{n % 20},{n}\n" for n in range(40))
    )
    cases = load_suite("s.yaml").cases
    one, other = split(cases, 0.4, 0), split(cases[::-1], 0.4, 0)
    words = [{c.vars["word"] for c in part} for part in (one.train, one.validation, one.test)]
    assert (list(map(len, words)), len(set().union(*words))) == ([6, 6, 8], 20)
    assert {case.vars["word"] for case in other.test} == words[2]


@pytest.mark.parametrize(
    ("options", "old", "new", "message"),
    [
        ("--budget 20", "", "", "a round and the final test can take 35"),
        ("--test-share 40", "", "", "between 0 and 1"),
        ("--record-mode none", "", "", "agent-testkit optimize s.yaml"),
        ("", "say.txt]", "say.txt, b]", "--prompt: 'say.txt', 'prompt 2'"),
        ("--provider echo", "providers: [", "providers: [echo, ", "--rewriter"),
        ("", "file://words.csv", "[{vars: {word: a}}]", "has no checks"),
        ("", "file://words.csv", "[{vars: {word: a}, assert: [{type: is-json}]}]", "needs 9"),
    ],
)
def test_refusals_cost_no_call(cli, model, stub, options, old, new, message):
    Path("s.yaml").write_text(Path("s.yaml").read_text().replace(old, new))
    refused = cli(f"optimize s.yaml {options}")
    assert (refused.exit_code, stub.seen) == (1, [])
    assert message in refused.stderr
