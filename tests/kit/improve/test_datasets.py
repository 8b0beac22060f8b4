import csv
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_testkit.evals.improve.datasets import add_tests, held_tests

NEW = {"vars": {"q": "new"}, "assert": [{"type": "contains", "value": "x"}]}
YAML = "- vars:\n    q: new\n  assert:\n  - type: contains\n    value: x\n"
INDENTED = "".join("  " + line for line in YAML.splitlines(keepends=True))
JSON = json.dumps(NEW)

# A file's name, the text before the place where the test belongs, what is added, and the rest.
LAYOUTS = [
    ("t.csv", "", "q,__expected\nnew,contains: x\n", ""),
    ("t.csv", "q,__expected\n", "new,contains: x\n", ""),
    ("t.csv", '__EXPECTED,note,q\n"a",,"old"', "\ncontains: x,,new\n", ""),
    ("t.csv", "\ufeffMy cases\r\n\r\nq;__expected;\r\nold;a;\r\n", "new;contains: x;\r\n", ""),
    ("t.tsv", "q\t__expected1\nold\ta\n", "new\tcontains: x\n", ""),
    ("t.jsonl", '{"vars":{"q":"old"}}', f"\n{JSON}\n", ""),
    ("t.json", '[{"vars":{"q":"old"}}', f", {JSON}", "]\n"),
    ("t.json", '{"tests": [{"vars":{"q":"]"}}', f", {JSON}", '],\n\t"prompts": ["é"]}'),
    ("t.yaml", "# Nothing yet\n", YAML, ""),
    ("t.yaml", "---\n# Mine\n  - vars: {q: 'old'}  # why", "\n" + INDENTED, ""),
    ("t.yaml", "- vars: {q: old}\r\n", YAML.replace("\n", "\r\n"), "...\r\n"),
    ("t.yaml", "tests:\n  - vars: &v {q: é}\n  - vars: *v\n", INDENTED, "\n# Next\ngate: 1\n"),
    ("t.yaml", "tests:\n- vars:\n    q: |\n      # text\n", YAML, "prompts: [a]\n"),
    ("t.yaml", "prompts: [a]\ntests:\n  - vars: {q: old}", "\n" + INDENTED, ""),
    ("t.yaml", "tests:  # none\n", INDENTED, "gate: 1\n"),
    ("t.yaml", "tests: [{vars: {q: old}}", f", {JSON}", "]  # short\n"),
]


@pytest.mark.parametrize(("name", "before", "added", "after"), LAYOUTS)
def test_only_the_new_test_is_written_and_only_once(tmp_path, name, before, added, after):
    path = tmp_path / name
    path.write_bytes((before + after).encode())
    assert add_tests(path, [NEW, NEW]).added == [NEW]
    assert add_tests(path, [{"vars": {"q": "new"}}]).added == []
    assert path.read_bytes().decode() == before + added + after
    assert [file.name for file in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("indent", [2, 4, "\t"])
@pytest.mark.parametrize("wrap", [list, lambda tests: {"tests": tests, "gate": 1}])
def test_json_keeps_its_indentation(tmp_path, indent, wrap):
    old = {"vars": {"q": "old"}}
    path = tmp_path / "t.json"
    path.write_text(json.dumps(wrap([old]), indent=indent))
    add_tests(path, [NEW])
    assert path.read_text() == json.dumps(wrap([old, NEW]), indent=indent)


TRICKY = ["1e3", "no", "0o7", "a: b #c", '"x", y', "二\n行", "{{x}}", "- a", "a\u2028b", "!t", "~"]
TEXTS = st.sampled_from(TRICKY) | st.text(
    st.characters(exclude_categories=("Cs", "Cc")) | st.just("\n")
)


@pytest.mark.parametrize("suffix", ["csv", "yaml", "json", "jsonl"])
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(texts=st.lists(TEXTS.map(str.strip).filter(bool), min_size=1, max_size=4, unique=True))
def test_any_text_reads_back(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.mktemp("set") / f"t.{suffix}"
    for text in texts:
        add_tests(path, [{"vars": {"q": text}}])
    assert [test["vars"]["q"] for test in held_tests(path, ["q"])] == texts


def test_a_case_is_known_in_a_list_and_in_another_unicode_form(tmp_path):
    path = tmp_path / "t.yaml"
    path.write_text("- vars: {q: [a, e\u0301], n: 5}", encoding="utf-8")
    tests = [{"vars": {"q": q, "n": "5"}} for q in ("a", "\u00e9", "A")]
    assert add_tests(path, tests).added == tests[2:]


def test_a_formula_stays_text(tmp_path):
    path = tmp_path / "t.csv"
    add_tests(path, [{"vars": {"q": "=1+1"}}])
    assert list(csv.reader(path.read_text().splitlines()))[1] == [" =1+1"]
    assert held_tests(path)[0]["vars"] == {"q": "=1+1"}


def test_checks_read_back_from_cells(tmp_path):
    checks = [
        {"type": "not-contains-any", "value": ["a, b", "c"]},
        {"type": "levenshtein", "value": "word", "threshold": 2},
        {"type": "is-json"},
        {"type": "trajectory:tool-sequence", "value": ["read", "write"]},
    ]
    checks = [{**check, "metric": "form"} for check in checks]
    add_tests(tmp_path / "t.csv", [{"vars": {"q": 5}, "assert": checks, "threshold": 0.5}])
    [test] = held_tests(tmp_path / "t.csv")
    assert ([check.spec for check in test["assert"]], test["threshold"]) == (checks, 0.5)


def test_a_table_is_widened_only_when_allowed(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text('Title\nq\n"two\nlines"\n\nlast')
    with pytest.raises(ValueError, match=r"no column '__expected'.*--add-columns"):
        add_tests(path, [NEW])
    add_tests(path, [NEW], add_columns=True)
    assert path.read_text() == 'Title\nq,__expected\n"two\nlines",\n\nlast,\nnew,contains: x\n'


@pytest.mark.parametrize(
    ("name", "text", "test", "message"),
    [
        ("t.csv", "q\n", {"vars": {"q": ["a"]}}, "cannot hold q"),
        ("t.csv", "q\n", {"vars": {"q": "padded "}}, "cannot hold q"),
        ("t.csv", "q\n", {"vars": {"q": "a"}, "turns": ["b"]}, "cannot hold a test's 'turns'"),
        ("t.csv", "q\n", {**NEW, "assert": [{"type": "is-json", "weight": 2}]}, "cannot hold the"),
        ("t.csv", 'q,__expected\n"open,x\n', NEW, "t.csv:2"),
        ("t.yaml", "- vars: {q: [\n", NEW, "not valid YAML"),
        ("t.yaml", "tests: file://t.csv\n", NEW, "Add to that file"),
        ("t.yaml", "prompts: [a]\n", NEW, "expected a list of tests"),
        ("t.csv", "q\n", {"vars": {"q": "q"}}, "would not read back"),
        ("t.yaml", "", {"vars": {"q": "file://secret.txt"}}, "would read as a file"),
        ("t.yaml", "", {**NEW, "assert": [{"type": "contians", "value": "x"}]}, "contains"),
        ("t.xlsx", "", NEW, "a data set is a .csv"),
    ],
)
def test_a_refusal_leaves_the_file_as_it_was(tmp_path, name, text, test, message):
    path = tmp_path / name
    path.write_text(text)
    with pytest.raises(ValueError, match=message):
        add_tests(path, [test])
    assert (path.read_text(), len(list(tmp_path.iterdir()))) == (text, 1)


def test_a_link_and_its_permissions_survive(tmp_path):
    real, link = tmp_path / "real.jsonl", tmp_path / "link.jsonl"
    real.touch(0o600)
    link.symlink_to(real)
    add_tests(link, [NEW])
    assert (link.is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert held_tests(real) == [NEW]
