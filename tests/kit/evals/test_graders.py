import pytest

from agent_testkit.cassette.prices import price
from agent_testkit.evals import load_suite, run_suite
from agent_testkit.results.session import Traffic
from tests.kit.evals import models
from tests.kit.stub import Reply, chat

SUITE = """
    defaultTest:
      options:
        provider: {text: 'openai:judge-of-suite', embedding: 'openai:embedding:of-suite'}
    tests:
      - vars: {q: a}
        assert:
          - {type: llm-rubric, value: is kind}
          - {type: llm-rubric, value: is short, provider: 'openai:judge-of-check'}
          - {type: similar, value: b}
"""


@pytest.mark.parametrize(
    ("grader", "asked"),
    [
        (None, ["judge-of-suite", "judge-of-check", "of-suite"]),
        ("openai:judge", ["judge", "judge", "of-suite"]),
        (["openai:judge", "openai:embedding:e"], ["judge", "judge", "e"]),
    ],
)
def test_the_grader_is_chosen_in_order_and_recorded(suite, openai, grader, asked):
    openai.respond = models.respond
    loaded = load_suite(suite(SUITE), grader=grader)
    for mode in ("new_episodes", "none"):
        (sample,) = run_suite(loaded, record_mode=mode).samples
        assert (sample.outcome, sample.judge_tokens, sample.input_tokens) == ("passed", 30, 0)
    assert [request.json["model"] for request in openai.seen] == asked


def test_embeddings_go_to_the_judges_server_by_default(suite, stub, write):
    stub.respond = models.respond
    write("judge.yaml", f"id: openai:judge\nconfig: {{apiBaseUrl: '{stub.url}/v1'}}")
    path = suite("tests: [{vars: {q: a}, assert: [{type: similar, value: b}]}]")
    assert run_suite(load_suite(path, grader="file://judge.yaml"), record_mode="off").ok
    assert stub.seen[0].path == "/v1/embeddings"


@pytest.mark.parametrize(
    "provider", ["file://e.py", "file://e.py:Ours", "embedding:file://e.py:Ours"]
)
def test_embeddings_from_python(suite, write, provider):
    write(
        "e.py",
        """
        def call_embedding_api(text, options, context):
            return {"embedding": [text.count("a"), text.count("b")]}

        class Ours:
            def embed_documents(self, texts):
                return [call_embedding_api(text, {}, {})["embedding"] for text in texts]
        """,
    )
    check = f"{{type: similar, value: aa, provider: '{provider}'}}"
    path = suite(f"tests: [{{vars: {{q: [a, b]}}, assert: [{check}]}}]")
    assert [sample.outcome for sample in run_suite(path).samples] == ["passed", "failed"]


def test_a_judges_outage_is_an_error_under_not_and_is_asked_again(suite, openai):
    path = suite("""
        providers: ['openai:a']
        tests: [{vars: {q: a}, assert: [{type: not-llm-rubric, value: rude, provider: 'openai:judge'}]}]
    """)  # noqa: E501
    down = Reply({"error": {"message": "down"}}, 500)
    openai.respond = lambda seen: down if seen.json["model"] == "judge" else models.respond(seen)
    assert run_suite(path, record_mode="new_episodes").counts == {"error": 1}
    openai.respond = models.respond
    assert run_suite(path, record_mode="new_episodes").counts == {"failed": 1}
    assert [seen.json["model"] for seen in openai.seen].count("a") == 1


def test_a_faulty_judge_is_refused_while_loading(refusal):
    message = refusal("""
        tests:
          - vars: {q: a}
            assert: [{type: llm-rubric, value: kind}]
            options:
              provider: {id: 'openai:a', config: {temprature: 0}}
    """)
    assert message.startswith("suite.yaml:5: unknown key 'temprature'")


def test_each_call_is_counted_as_spent_or_saved_with_the_judges(suite, openai):
    openai.respond = models.respond
    text = """
        providers: ['openai:m']
        tests: [{vars: {q: a}, assert: [{type: llm-rubric, value: RUBRIC}]}]
    """
    each = price("gpt-4o-mini", 10, 5)

    def traffic(rubric):
        loaded = load_suite(suite(text.replace("RUBRIC", rubric)), grader="openai:judge")
        found = Traffic.of_samples(run_suite(loaded, record_mode="new_episodes").samples)
        return found.tokens_spent, found.usd_spent, found.tokens_saved, found.usd_saved

    assert traffic("is kind") == (30, 2 * each, 0, 0)
    assert traffic("is kind") == (0, 0, 30, 2 * each)
    assert traffic("is short") == (15, each, 15, each)


def test_usage_that_a_function_reports_counts_as_spent(suite, write):
    usage = {"tokenUsage": {"prompt": 4, "completion": 3}, "cost": 0.5}
    write("p.py", f"def call_api(prompt): return { {'output': models.VERDICT} | usage }")
    path = suite("tests: [{vars: {q: a}, assert: [{type: llm-rubric, value: is kind}]}]")
    write("q.py", f"def call_api(prompt): return { {'output': 'Hello'} | usage }")
    results = run_suite(load_suite(path, providers=["file://q.py"], grader="file://p.py"))
    assert Traffic.of_samples(results.samples) == Traffic(tokens_spent=14, usd_spent=1)


def test_a_rate_limit_costs_nothing_and_an_answer_with_no_usage_is_unpriced(suite, openai):
    bare = chat("b")
    del bare.body["usage"]
    replies = iter([Reply({}, 429), chat("a"), bare])
    openai.respond = lambda request: next(replies)
    path = suite("providers: ['openai:m']\ntests: [vars: {q: a}]")
    costs = [run_suite(path, record_mode="off").samples[0].live_cost for _ in range(2)]
    assert costs == [price("gpt-4o-mini", 10, 5), None]
