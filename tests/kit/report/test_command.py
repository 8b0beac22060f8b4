import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest
from typer.testing import CliRunner

from agent_testkit.cli import build
from agent_testkit.results.analysis import Rating
from tests.kit.report import made_up


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made_up.evals().save("results.json")


def report(*args):
    return CliRunner().invoke(build(), ["report", *args], catch_exceptions=False)


def suites_in(page):
    return json.loads(re.search(r'id="data">(.*)</script>', Path(page).read_text("utf-8"))[1])[
        "suites"
    ]


def save_rating(case="c0", note=""):
    rating = Rating(case, "plain", "stub", 0, "Answer 0 from plain", "pass", note)
    file = {"format": "agent-testkit-ratings", "version": 1, "ratings": [asdict(rating)]}
    Path("ratings.json").write_text(json.dumps(file))


def test_the_page_is_written_beside_the_results(tmp_path):
    result = report("results.json")
    assert (result.exit_code, result.output) == (0, f"Report: {tmp_path / 'results.html'}\n")
    assert suites_in("results.html")[0]["verdict"] == "24 passed, 16 failed"


def test_a_baseline_and_ratings_reach_their_suite_in_a_pytest_run():
    session = made_up.session()
    session.evals = [
        made_up.evals(other=lambda n, _: True),
        made_up.evals(plain=lambda n, _: n < 1),
    ]
    session.evals[0].suite = "other.eval.yaml"
    Path("run.json").write_text(session.model_dump_json())
    save_rating()
    report("run.json", "--baseline=results.json", "--ratings=ratings.json", "-o", "new/r.html")
    other, rated = (suite["analysis"] for suite in suites_in("new/r.html"))
    assert (other["baseline"], other["agreement"]) == (None, None)
    assert [flip["case"] for flip in rated["baseline"]["columns"][0]["regressions"]] == [
        4,
        8,
        12,
        16,
    ]
    assert rated["agreement"]["both_pass"] == 1


def test_secrets_in_any_file_stay_out_of_the_page(monkeypatch):
    secret = "made-up-marker-4711"
    monkeypatch.setenv("SHOP_API_KEY", secret)
    results = made_up.evals()
    results.samples[1].output = f"The key is {secret}"
    results.save("results.json")
    save_rating(note=f"It said {secret}")
    report("results.json", "--ratings=ratings.json")
    assert secret not in Path("results.html").read_text("utf-8")
    assert suites_in("results.html")[0]["samples"][1]["output"] == "The key is REDACTED"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "is not JSON"),
        ("[]", "does not hold the results"),
        ('{"format": "agent-testkit-session", "version": 2}', "Upgrade agent-testkit"),
        ('{"format": "agent-testkit-session", "version": 1}', "exit_status: Field required"),
        ('{"format": "agent-testkit-session", "exit_status": 0, "evals": 3}', "evals"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    Path("bad.json").write_text(content)
    result = report("bad.json")
    assert result.exit_code == 1
    assert "bad.json" in result.stderr
    assert cause in result.stderr
    assert not Path("bad.html").exists()


def test_ratings_and_baselines_of_something_else_are_refused():
    save_rating(case="unknown")
    assert "rates no case" in report("results.json", "--ratings=ratings.json").stderr
    Path("run.json").write_text(made_up.session().model_dump_json())
    assert "no eval suite in common" in report("results.json", "--baseline=run.json").stderr


def test_the_page_never_replaces_the_results():
    before = Path("results.json").read_bytes()
    assert report("results.json", "-o", "results.json").exit_code == 2
    assert Path("results.json").read_bytes() == before
