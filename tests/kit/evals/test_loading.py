import pytest

from agent_testkit.evals import BadSuite, load_suite, run_suite, sources


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("test: []", "suite.yaml:1: unknown key 'test' in a suite. Did you mean 'tests'?"),
        (
            "tests:\n- vars: {q: a}\n  asserts: []",
            "suite.yaml:3: unknown key 'asserts' in a test. Did you mean 'assert'?",
        ),
        (
            "tests:\n- vars:\n    q: a\n    assert:\n    - type: is-json",
            "suite.yaml:4: 'assert' is indented under vars",
        ),
        (
            "evaluateOptions:\n  maxconcurrency: 2",
            ":2: unknown key 'maxconcurrency' in evaluateOptions. Did you mean 'maxConcurrency'?",
        ),
        ("evaluateOptions: {repeat: 0}", ":1: repeat must be from 1 to 10,000, not 0"),
        ("evaluateOptions: {repeat: true}", "repeat must be a whole number, not True"),
        ("tests:\n- threshold: .nan", ":2: threshold must be from 0 to 1"),
        ("gate: 80", "gate must be from 0 to 1"),
        ("gate: most", ":1: a gate is a pass rate above 0, such as 80% or 0.8, not 'most'"),
        ("gate: 0%", "a gate is a pass rate above 0"),
        ("tests: []", ":1: no tests"),
        ("tests:", ":1: no tests"),
        ("tests:\n- 3", ":2: a test must be a mapping of keys"),
        ("tests:\n- vars: {q: a}\ntests: []", ":3: the key 'tests' appears twice"),
        ("tests:\n- vars:\n    q: {{x}}", ":3: quote a value that starts with `{{`"),
        ("tests:\n- vars:\n    q: !!python/name:os.getcwd ''", ":3: the YAML tag"),
        ("tests:\n- vars:\n    q: !important", ":3: the YAML tag !important is not allowed"),
        ("tests:\n\t- vars: {}", ":2: not valid YAML"),
        (
            "tests:\n- vars: {Q: a}",
            ":2: in 'prompt 1', the variable 'q' has no value. Did you mean 'Q'?",
        ),
        (
            "tests:\n- vars: {q: a, answer: b}\n  assert: [{type: equals, value: '{{anser}}'}]",
            "the variable 'anser' has no value. Did you mean 'answer'?",
        ),
        ("prompts:\n- ok\n- '{% if %}'", ":3: line 1 of the template"),
        ("prompts: ['{{ q | uper }}']", "no filter 'uper'. Did you mean 'upper'?"),
        ("prompts: [[{role: usr, content: a}]]", "unknown role 'usr'. Did you mean 'user'?"),
        ("tests: file://suite.yml", "no file 'suite.yml' in"),
        ("tests: file://suite.yaml", "unknown key 'tests' in a test"),
        ("tests:\n- vars:\n    q: [{deep: 'file://gone.txt'}]", ":3: no file 'gone.txt'"),
        ("outputPath: out.pdf", ":1: cannot write out.pdf: the formats are"),
        (
            "providers:\n- id: openai:gpt-4.1\n  config:\n    temprature: 1",
            ":4: unknown key 'temprature' in the config of an OpenAI model. Did you mean 'temp",
        ),
        ("providers: [{id: echo, lable: a}]", "Did you mean 'label'?"),
        ("providers: ['openai:chat']", "name the model"),
        ("providers: []", "a suite needs 'providers'"),
        ("tests:\n- vars: {q: a}\n  robustness: {change: []}", ":3: "),
    ],
)
def test_a_fault_is_refused_with_its_line_and_cause(refusal, text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        "redteam: {}",
        "derivedMetrics: []",
        "evaluateOptions: {cache: false}",
        "tests: [{options: {storeOutputAs: a}}]",
        "tests: [{providerOutput: a}]",
        "tests: file://make.py:tests",
        "tests: huggingface://datasets/a/b",
        "prompts: ['file://p.js']",
        "providers: [{id: https, config: {}}]",
        "providers: ['openai:assistant:a']",
        "providers: [{id: 'openai:gpt-4.1', config: {functions: []}}]",
    ],
)
def test_a_promptfoo_feature_that_we_lack_is_named(refusal, text):
    message = refusal(text)
    assert message.startswith("suite.yaml:1: ")
    assert "a promptfoo feature that agent-testkit lacks" in message


def test_faults_in_several_tests_are_listed_together(refusal):
    lines = refusal("""
        tests:
          - vars: {q: a}
            assert:
              - {type: icontians, value: a}
              - {type: equals, valeu: a}
          - var: {q: a}
    """).splitlines()
    assert [line.split(":")[1] for line in lines] == ["4", "5", "6"]
    assert "'icontains'" in lines[0]


def test_a_fault_in_another_file_names_that_file(refusal, write):
    write("more/a.jsonl", '{"vars": {"q": "a"}}\n\n{"vars": {"q": "b"}, "asert": []}\n')
    write("more/b.json", '[\n{"vars": {"q": "a"}},\n{"vars": {"q": "b"},\n "asert": []}]')
    write("more/c.jsonl", '{"vars": {"q": "a"}}\n{"vars": }')
    assert refusal("tests: more/a.jsonl").startswith("more/a.jsonl:3: unknown key 'asert'")
    assert refusal("tests: more/b.json").startswith("more/b.json:4: unknown key 'asert'")
    assert refusal("tests: more/c.jsonl").startswith("more/c.jsonl:2: not valid JSON")


def test_a_file_with_no_tests_or_that_includes_itself_is_refused(refusal, write):
    write("empty.csv", "q,__expected\n")
    write("loop.yaml", "- file://loop.yaml")
    assert "empty.csv holds no tests" in refusal("tests: [{vars: {q: a}}, empty.csv]")
    assert "loop.yaml includes itself" in refusal("tests: loop.yaml")


def test_input_past_a_limit_is_refused(refusal, suite, monkeypatch):
    many = [str(number) for number in range(200)]
    assert "limit of 1,000,000 cases" in refusal(f"tests: [vars: {dict.fromkeys('qrs', many)}]")
    monkeypatch.setattr(sources, "MAX_FILE_BYTES", 10)
    with pytest.raises(BadSuite, match="larger than the limit"):
        load_suite(suite())


def test_paths_are_relative_to_the_file_that_names_them(write):
    write("a/suite.yaml", "prompts: [p.txt]\nproviders: [echo]\ntests: file://b/*.yaml")
    write("a/p.txt", "{{doc}} {{data.n}}")
    write("a/b/doc.txt", "inner\n")
    write("a/doc.txt", "outer")
    write("a/b/data.json", '{"n": 2}')
    write("a/b/want.txt", "inner 2")
    write(
        "a/b/tests.yaml",
        """
        - vars: {doc: file://doc.txt, data: file://data.json}
          assert: [{type: equals, value: file://want.txt}]
        """,
    )
    (sample,) = run_suite("a/suite.yaml").samples
    assert (sample.output, sample.outcome) == ("inner 2", "passed")


def test_defaults_scenarios_and_tests_merge(suite):
    cases = load_suite(
        suite("""
        tags: {team: a}
        defaultTest:
          vars: {q: default, r: default}
          assert: [{type: contains, value: d}]
          threshold: 0.5
        scenarios:
          - description: tongues
            config:
              - vars: {lang: fr, r: config}
                assert: [{type: contains, value: c}]
              - vars: {lang: de}
            tests:
              - vars: {q: test}
                assert: [{type: contains, value: t}]
                threshold: 1
        tests:
          - options: {disableDefaultAsserts: true}
    """)
    ).cases
    assert [(c.vars, [check.value for check in c.checks], c.threshold) for c in cases] == [
        ({"q": "default", "r": "default"}, [], 0.5),
        ({"q": "test", "r": "config", "lang": "fr"}, ["d", "c", "t"], 1),
        ({"q": "test", "r": "default", "lang": "de"}, ["d", "t"], 1),
    ]
    assert cases[1].metadata == {"team": "a", "scenario": "tongues"}


def test_a_list_of_texts_gives_a_case_for_each(suite):
    cases = load_suite(
        suite("""
        tests:
          - vars: {q: [a, b], r: [c, d], kept: [{x: 1}]}
          - vars: {q: [a, b]}
            options: {disableVarExpansion: true}
    """)
    ).cases
    assert [(case.vars["q"], case.vars.get("r")) for case in cases] == [
        *(("a", "c"), ("a", "d"), ("b", "c"), ("b", "d")),
        (["a", "b"], None),
    ]
    assert len({case.id for case in cases}) == 5


def test_yaml_is_read_as_promptfoo_reads_it(suite):
    cases = load_suite(
        suite("""
        tests:
          - vars: &shared {q: no, y: 12:30, day: 2024-01-02}
          - vars: {<<: *shared, q: "wow: !"}
    """)
    ).cases
    assert cases[0].vars == {"q": "no", "y": "12:30", "day": "2024-01-02"}
    assert cases[1].vars == cases[0].vars | {"q": "wow: !"}


def test_ids_survive_reordering_and_edits_to_checks(suite):
    def ids(*tests):
        cases = load_suite(suite(f"tests: [{', '.join(tests)}]")).cases
        return [case.id for case in cases]

    one, two = "{vars: {q: a, r: b}}", "{vars: {q: c}}"
    checked = "{vars: {r: b, q: a}, description: new, assert: [{type: is-json}]}"
    assert ids(one, two) == ids(two, checked)[::-1]
    assert ids(one, checked) == ids(checked, one)[::-1]
    assert len(set(ids(one, one, one, checked))) == 4


def test_overrides_replace_providers_and_keep_a_named_ones_config(suite):
    path = suite("""
        providers:
          - {id: 'openai:a', label: warm, config: {temperature: 1}}
          - {id: https, config: {url: unused}}
        tests: [vars: {q: a}]
    """)
    first, second, third = load_suite(path, providers=["warm", "echo", "echo"]).providers
    assert (first.id, first.config) == ("warm", {"temperature": 1})
    assert (second.id, third.id) == ("echo", "echo #2")


@pytest.mark.parametrize(
    ("test", "bare"),
    [
        ("{vars: {q: a}, assert: [{type: contains, value: 1.50}]}", "1.50"),
        ("{vars: {q: a}, assert: [{type: not-contains-any, value: [a, True]}]}", "True"),
        ("{vars: {q: a}, assert: [{type: starts-with, value: +44}]}", "+44"),
        ("vars:\n    q: 02134", "02134"),
    ],
)
def test_a_text_that_yaml_would_respell_is_refused(refusal, suite, test, bare):
    assert f"quote {bare}:" in refusal(f"tests:\n- {test}")
    load_suite(suite(f"tests:\n- {test.replace(bare, repr(bare))}"))


def test_numbers_that_are_meant_need_no_quotes(suite):
    checks = "[{type: equals, value: [1.50]}, {type: contains, value: 10, threshold: 0.50}]"
    load_suite(suite(f"tests: [{{vars: {{q: 19.90}}, assert: {checks}}}]"))


def test_checks_given_twice_in_json_are_refused(refusal, write):
    write("t.jsonl", '{"vars": {"q": 1}}\n{"assert": [{"type": "is-json"}], "assert": []}')
    assert refusal("tests: t.jsonl") == "t.jsonl:2: a test has the key 'assert' twice"
