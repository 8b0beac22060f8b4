import csv
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml

from agent_testkit.evals import load_results
from agent_testkit.evals.schema import suite_schema

ROOT = Path(__file__).parents[3]
MIXED = """
    description: Mixed
    tests:
      - {description: good, vars: {q: a}, assert: [{type: equals, value: a, metric: exact}]}
      - {description: bad, vars: {q: b}, assert: [{type: equals, value: a}]}
      - {description: broken, vars: {q: c}, assert: [{type: cost, threshold: 1, transform: 'x.y'}]}
      - {description: bare, vars: {q: d}}
"""


@pytest.mark.parametrize(
    ("text", "options", "code"),
    [
        ("tests: [{vars: {q: a}, assert: [{type: equals, value: a}]}]", [], 0),
        (MIXED, [], 100),
        (MIXED, ["--gate", "25%"], 0),
        (MIXED + "    expectedFailure: known", [], 100),
        ("tests: [vars: {q: a}]", [], 100),
        ("test: []", [], 1),
        (MIXED, ["--gate", "250%"], 1),
        (MIXED, ["-o", "a.txt"], 1),
        (MIXED, ["--baseline", "gone.json"], 1),
        (MIXED, ["--provider", "file://gone.py"], 1),
    ],
)
def test_exit_codes(cli, suite, text, options, code):
    assert cli(suite(text), *options).exit_code == code


def test_the_table_shows_cases_by_prompt_and_provider(cli, suite):
    output = cli(suite(MIXED + "    prompts: ['{{q}}', {raw: a, label: fixed}]")).output
    rows = [[cell.strip() for cell in line.split("│")[1:-1]] for line in output.splitlines()]
    assert ["bad", "FAIL b", "PASS a"] in rows
    assert ["bare", "UNCHECKED d", "UNCHECKED a"] in rows
    assert ["passed", "1 of 4", "2 of 4"] in rows
    assert "FAIL 3 passed, 1 failed, 2 error, 2 unchecked" in output


def test_a_long_table_shows_the_worst_cases(cli, suite):
    output = cli(suite(MIXED), "--rows", 2).output
    assert "2 of 4 cases are shown" in output
    assert "│ bad" in output
    assert "│ good" not in output


def test_text_stays_text_in_the_terminal_and_in_files(cli, suite, tmp_path):
    texts = ["=1+1", " @a", "-2", "[red]a[/oops]\x1b[2J\x00<b>"]
    path = suite(f"tests: [{{vars: {{q: {json.dumps(texts)}}}, assert: [{{type: is-json}}]}}]")
    output = cli(path, "-o", "r.csv", "-o", "r.xml").output
    assert "[red]a[/oops]\\x1b[2J" in output
    assert "\x1b" not in output
    with open("r.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for column in ("vars.q", "output"):
        assert [row[column] for row in rows] == ["'=1+1", "' @a", "'-2", texts[3]]
    assert "\\x1b[2J\\x00<b>" in ElementTree.parse("r.xml").findall("*/*/failure")[-1].text


@pytest.mark.parametrize(
    ("text", "options", "figures"),
    [
        (MIXED, [], ("4", "1", "1", "1")),
        (MIXED, ["--gate=25%"], ("5", "0", "0", "3")),
        (MIXED, ["--gate=50%"], ("5", "2", "1", "1")),
        ("tests: [vars: {q: a}]", [], ("2", "1", "0", "1")),
    ],
)
def test_junit_fails_exactly_when_the_suite_does(cli, suite, text, options, figures):
    cli(suite(text), "-o", "r.xml", *options)
    root = ElementTree.parse("r.xml").getroot()
    assert tuple(map(root.get, ("tests", "failures", "errors", "skipped"))) == figures


def test_output_path_is_relative_to_the_suite(cli, suite):
    cli(suite(MIXED + "    outputPath: [out/r.json, r.html]", "deep/suite.yaml"), "--repeat=2")
    results = load_results("deep/out/r.json")
    assert results.counts == dict.fromkeys(("passed", "failed", "error", "unchecked"), 2)
    assert results.samples[0].metrics == {"exact": 1}
    assert "Mixed" in Path("deep/r.html").read_text("utf-8")


def test_results_never_replace_the_tests(cli, suite, write):
    table = write("t.csv", "q\na\n")
    result = cli(suite("tests: t.csv"), "-o", "t.csv")
    assert (result.exit_code, table.read_text()) == (1, "q\na\n")


def test_a_baseline_can_fail_the_build(cli, suite):
    text = MIXED + "    gate: 25%\n    prompts: [{raw: %s, label: p}]".replace("%\n", "%%\n")
    assert cli(suite(text % "a"), "-o", "r.json").exit_code == 0
    options = ["--baseline=r.json", "-o", "r.xml", "--fail-on=case"]
    result = cli(suite(text % "'{{q}}'"), *options)
    assert result.exit_code == 100
    assert "1 of the cases regressed" in result.output
    assert ElementTree.parse("r.xml").find("*/*[@name='baseline']/failure") is not None


def test_cassettes_of_removed_cases_are_listed_and_kept(cli, suite, openai, tmp_path):
    text = "providers: ['openai:a']\ntests: [vars: {q: [a, b]}]"
    assert "no case" not in cli(suite(text), "--record-mode=once", "--repeat=2").output
    assert "no case" not in cli(suite(text)).output
    assert "These cassettes belong to no case" in cli(suite(text.replace(", b", ""))).output
    assert len(list(tmp_path.glob("cassettes/*/*/*/*.yaml"))) == 4


def test_in_ci_the_command_only_replays(suite, openai, monkeypatch):
    monkeypatch.setenv("CI", "true")
    path = suite("providers: ['openai:a']\ntests: [vars: {q: a}]")
    done = subprocess.run(
        [sys.executable, "-m", "agent_testkit", "eval", path], capture_output=True
    )
    assert (done.returncode, openai.seen) == (100, [])
    assert b"a recording is missing" in done.stdout


def test_echo_loads_no_heavy_package_and_writes_nothing(suite, tmp_path):
    path = suite("tests: [{vars: {q: 好}, assert: [{type: equals, value: 好}]}]")
    command = [sys.executable, "-X", "importtime", "-m", "agent_testkit", "eval", path]
    done = subprocess.run(command, capture_output=True, env={"PYTHONIOENCODING": "ascii"})
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert (done.returncode, list(tmp_path.iterdir())) == (0, [path])
    assert "asyncio" in loaded
    assert not loaded & {"langchain_core", "yaml", "jinja2", "httpx", "jsonschema", "pytest"}


def test_the_published_schema_is_current(cli):
    published = json.loads((ROOT / "docs/suite.schema.json").read_text("utf-8"))
    assert json.loads(cli("--schema").output) == published, "Write it with `eval --schema`"


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        (MIXED, True),
        ("providers: [echo, {id: 'openai:a', config: {}}, {'openai:b': {config: {}}}]", True),
        ("tests: [file://a.csv, {consistency: true, turns: [a]}]", True),
        ("tests: [{asserts: []}]", False),
        ("tests: [{assert: [{type: icontians, value: a}]}]", False),
        ("defaultTest: {options: {rubricprompt: a}}", False),
        ("providers: [{id: echo, lable: a}]", False),
        ("evaluateOptions: {repeat: 0}", False),
    ],
)
def test_the_schema_tells_good_suites_from_bad(suite, text, valid):
    jsonschema.Draft202012Validator.check_schema(schema := suite_schema())
    data = yaml.safe_load(suite(text).read_text())
    assert jsonschema.Draft202012Validator(schema).is_valid(data) is valid


def test_a_gates_baseline_is_not_overwritten(suite, cli):
    path = suite(MIXED + "    outputPath: results.json")
    cli(path)
    result = cli(path, "--baseline", "results.json", "--fail-on", "any")
    assert result.exit_code == 1
    assert "both the baseline and an output" in result.output
