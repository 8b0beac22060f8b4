import json
import sys

import pytest

from agent_testkit.evals import BadSuite, run_suite
from tests.kit.stub import Reply, chat

ONE = "tests: [{vars: {q: hi}, assert: [{type: contains, value: answer}]}]\n"
TOOL = {
    "type": "function",
    "function": {"name": "find", "description": "Find.", "parameters": {"type": "object"}},
}


@pytest.fixture
def run(suite):
    def run(provider, tests=ONE):
        path = suite(f"providers: [{json.dumps(provider)}]\n{tests}")
        (sample,) = run_suite(path, record_mode="new_episodes").samples
        return sample

    return run


def test_openai_gets_its_config_as_written(run, stub, write, monkeypatch):
    write("tools.json", json.dumps([TOOL]))
    monkeypatch.setenv("MY_URL", f"{stub.url}/v1")
    config = {"apiBaseUrl": "{{ env.MY_URL }}", "apiKey": "marker", "headers": {"x-team": "a"}}
    config |= {"max_tokens": 9, "tools": "file://tools.json", "passthrough": {"top_k": 2}}
    sample = run({"id": "openai:chat:gpt-4o-mini", "config": config})
    (request,) = stub.seen
    assert request.path == "/v1/chat/completions"
    assert (request.headers["authorization"], request.headers["x-team"]) == ("Bearer marker", "a")
    assert request.json | {"stream": False} == {
        "model": "gpt-4o-mini",
        "messages": [{"role": "user", "content": "hi"}],
        "temperature": 0,
        "max_tokens": 9,
        "top_k": 2,
        "tools": [TOOL],
        "stream": False,
    }
    assert (sample.outcome, sample.input_tokens, sample.output_tokens) == ("passed", 10, 5)
    assert sample.cost == pytest.approx(10 * 0.15e-6 + 5 * 0.6e-6)


@pytest.mark.parametrize(
    "provider", ["openai:o4-mini", "openai:gpt-5", {"openai:a": {"config": {"temperature": None}}}]
)
def test_no_temperature_is_sent_where_it_is_not_wanted(run, openai, provider):
    assert run(provider).outcome == "passed"
    assert "temperature" not in openai.seen[0].json


def test_tool_calls_and_structured_output_reach_checks_as_data(run, openai):
    openai.respond = lambda request: chat(calls=[("find", {"a": 1})])
    assert run({"id": "openai:a", "config": {"tools": [TOOL]}}).output == [
        {"type": "function", "function": {"name": "find", "arguments": '{"a":1}'}}
    ]
    openai.respond = lambda request: chat('{"a": 1}')
    shape = {"type": "json_schema", "json_schema": {"name": "n", "schema": {"type": "object"}}}
    assert run({"id": "openai:b", "config": {"response_format": shape}}).output == {"a": 1}
    assert openai.seen[-1].json["response_format"] == shape


def test_openai_responses(run, openai):
    text = {"type": "output_text", "text": "an answer", "annotations": []}
    said = {"type": "message", "id": "m", "role": "assistant", "status": "completed"}
    head = {"id": "r", "object": "response", "created_at": 1, "model": "a", "status": "completed"}
    openai.respond = lambda request: Reply(head | {"output": [said | {"content": [text]}]})
    sample = run({"id": "openai:responses:a", "config": {"max_tokens": 20}})
    assert (sample.output, openai.seen[0].path) == ("an answer", "/v1/responses")
    assert openai.seen[0].json["max_output_tokens"] == 20


def test_anthropic(run, stub):
    head = {"id": "m", "type": "message", "role": "assistant", "model": "claude-x"}
    rest = {"stop_reason": "end_turn", "usage": {"input_tokens": 3, "output_tokens": 4}}
    stub.respond = lambda _: Reply(head | rest | {"content": [{"type": "text", "text": "answer"}]})
    config = {"apiBaseUrl": stub.url, "apiKey": "marker", "temperature": 0.5, "tools": [TOOL]}
    sample = run({"id": "anthropic:messages:claude-x", "config": config})
    assert (sample.outcome, sample.input_tokens, sample.cost) == ("passed", 3, None)
    body = stub.seen[0].json
    assert (body["model"], body["temperature"], body["max_tokens"]) == ("claude-x", 0.5, 1024)
    assert body["tools"][0]["name"] == "find"
    assert "marker" in str(stub.seen[0].headers)


def test_ollama(run, stub, monkeypatch):
    monkeypatch.setenv("OLLAMA_BASE_URL", stub.url)
    done = {"model": "llama3:8b", "done": True, "prompt_eval_count": 3, "eval_count": 4}
    stub.respond = lambda _: Reply(done | {"message": {"role": "assistant", "content": "answer"}})
    sample = run({"id": "ollama:chat:llama3:8b", "config": {"num_predict": 7}})
    assert (sample.outcome, sample.output_tokens) == ("passed", 4)
    assert stub.seen[0].json["model"] == "llama3:8b"
    assert stub.seen[0].json["options"] == {"num_predict": 7, "temperature": 0}


def test_any_model_that_langchain_knows(run, stub):
    config = {"azure_endpoint": stub.url, "api_version": "2024-10-21", "apiKey": "marker"}
    assert run({"id": "azure_openai:mine", "config": config}).outcome == "passed"
    assert "/deployments/mine/" in stub.seen[0].path


@pytest.mark.parametrize(
    ("provider", "message"),
    [
        ("opnai:gpt-4.1", r"suite.yaml:1: unknown provider 'opnai:gpt-4.1'. Did you mean 'openai'"),
        ("ecoh", "Did you mean 'echo'"),
        ("openai:gpt-4.1", "OPENAI_API_KEY is not set"),
        ("file://p.py:cal_api", "p.py has no 'cal_api'. Did you mean 'call_api'"),
        ("file://broken.py", "loading broken.py raised ZeroDivisionError"),
        ("agent:file://p.py:call_api", "call_api needs 'prompt': give it in config"),
        ("agent:no_such_module:graph", "importing no_such_module raised"),
    ],
)
def test_a_provider_that_cannot_work_stops_the_run(run, write, provider, message):
    write("p.py", "def call_api(prompt): ...")
    write("broken.py", "1 / 0")
    with pytest.raises(BadSuite, match=message):
        run(provider)


def test_a_python_provider(run, write):
    write("words.py", "ANSWER = 'answer'")
    write(
        "p.py",
        """
        from words import ANSWER

        async def call_api(prompt, options, context):
            output = {"said": [ANSWER, prompt, options["config"]["n"], context["vars"].pop("q")]}
            return {"output": output, "tokenUsage": {"prompt": 2, "completion": 3}, "cost": 0.5}
        """,
    )
    sample = run({"id": "file://p.py", "config": {"n": 1}, "transform": "output.said"})
    assert (sample.outcome, sample.output) == ("passed", ["answer", "hi", 1, "hi"])
    assert (sample.input_tokens, sample.output_tokens, sample.cost) == (2, 3, 0.5)


@pytest.mark.parametrize("provider", ["file://p.py", "agent:file://p.py:build"])
def test_annotations_may_name_what_only_a_type_checker_imports(run, write, provider):
    write(
        "p.py",
        """
        from langchain.agents import create_agent
        from agent_testkit import ScriptedModel

        def call_api(prompt: Unseen): return {"output": prompt}
        def build(vars: Unseen): return create_agent(ScriptedModel([vars["q"]]))
        def get_assert(output: Unseen, context: Unseen): return output == context["vars"]["q"]
        """,
    )
    sample = run(
        provider, "tests: [{vars: {q: hi}, assert: [{type: python, value: 'file://p.py'}]}]"
    )
    assert (sample.outcome, sample.output) == ("passed", "hi")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("raise KeyError('a')", "KeyError: 'a'"),
        ("raise SystemExit(0)", "SystemExit: 0"),
        ("next(iter([]))", "StopIteration"),
        ("return {'error': 'down', 'output': 'a'}", "down"),
        ("return {'output': None}", "must return a dict with 'output'"),
        ("return 'text'", "must return a dict with 'output'"),
        ("return {'output': 'a', 'cost': float('nan')}", "cost must be a number"),
    ],
)
def test_a_broken_target_is_an_error_even_with_only_negative_checks(run, write, body, reason):
    write("p.py", f"def call_api(prompt, options, context):\n    {body}")
    sample = run("file://p.py", ONE.replace("contains", "not-contains"))
    assert (sample.outcome, sample.score) == ("error", None)
    assert reason in sample.reason


def test_an_answer_cut_off_before_it_began_is_an_error(run, openai):
    reply = chat("")
    reply.body["choices"][0]["finish_reason"] = "length"
    openai.respond = lambda request: reply
    sample = run("openai:a", ONE.replace("contains", "not-contains"))
    assert (sample.outcome, sample.reason[-6:]) == ("error", "length")


def test_turns_continue_the_conversation_with_a_model(run, openai):
    sample = run("openai:a", "tests: [{vars: {q: hi}, turns: ['and {{q}}?']}]")
    said = [message["content"] for message in openai.seen[1].json["messages"]]
    assert (said, sample.input_tokens) == (["hi", "stub answer", "and hi?"], 20)


AGENT = """
    from langchain.agents import create_agent
    from langgraph.checkpoint.memory import InMemorySaver

    def build(model, workspace, remember=False):
        def read(name: str) -> str:
            "Read a file."
            return (workspace / name).read_text()

        return create_agent(model, [read], checkpointer=InMemorySaver() if remember else None)
"""
AGENT_TEST = """
tests:
  - vars: {q: read it, files: {a.txt: the text}}
    turns: [thanks]
    assert:
      - {type: equals, value: read it|None|the text|read it|thanks}
      - {type: 'trajectory:tool-used', value: read}
      - type: python
        value: __import__('os').listdir(context['metadata']['workspace']) == ['a.txt']
"""


def reader(request):
    said = [str(message["content"]) for message in request.json["messages"]]
    if len(said) == 1:
        return chat(calls=[("read", {"name": "a.txt"})])
    return chat(said[0] if len(said) == 3 else "|".join(said))


@pytest.mark.parametrize("extra", [{}, {"remember": True}, {"sync": True}])
def test_an_agent_holds_a_conversation_in_its_own_workspace(run, write, openai, extra):
    write("app.py", AGENT)
    openai.respond = reader
    provider = {"id": "agent:file://app.py:build", "config": {"model": "openai:a", **extra}}
    sample = run(provider, AGENT_TEST)
    assert sample.outcome == "passed", sample.reason
    assert [len(turn.tool_calls) for turn in sample.transcripts] == [1, 0]
    again = run(provider, AGENT_TEST)
    assert (again.outcome, again.input_tokens, again.replayed_calls) == ("passed", 30, 3)
    assert len(openai.seen) == 3


def test_an_agent_that_never_stops_is_an_error_with_a_transcript(run, write, openai):
    write("looping_app.py", AGENT)
    openai.respond = lambda request: chat(calls=[("read", {"name": "a.txt"})])
    config = {"model": "openai:a", "recursion_limit": 4, "files": {"a.txt": "x"}}
    sample = run({"id": "agent:looping_app:build", "config": config})
    assert (sample.outcome, sample.transcripts[0].status) == ("error", "out_of_steps")


def test_a_workspace_file_cannot_lie_outside_it(run, write, openai):
    write("app.py", AGENT)
    config = {"model": "openai:a", "files": {"../eval-stray.txt": "x"}}
    sample = run({"id": "agent:file://app.py:build", "config": config})
    assert "outside the workspace" in sample.reason


@pytest.mark.parametrize("provider", ["file://provider.py", "agent:twin_agent:graph"])
@pytest.mark.parametrize("helper", ["twin_helper.py", "twin_helper/__init__.py"])
def test_each_suite_imports_the_files_beside_it(suite, write, monkeypatch, provider, helper):
    monkeypatch.setattr("sys.path", list(sys.path))
    answers = []
    for folder in ("a", "b"):
        write(f"{folder}/{helper}", f"ANSWER = {folder!r}")
        head = "from twin_helper import ANSWER\n"
        write(f"{folder}/provider.py", head + "def call_api(prompt): return {'output': ANSWER}")
        runnable = "from langchain_core.runnables import RunnableLambda\n"
        write(
            f"{folder}/twin_agent.py", head + runnable + "graph = RunnableLambda(lambda _: ANSWER)"
        )
        path = suite(f"prompts: [x]\nproviders: ['{provider}']", f"{folder}/suite.yaml")
        answers.append(run_suite(path).samples[0].output)
    assert answers == ["a", "b"]
