import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from agent_testkit.evals.analysis import analyse, load_ratings
from agent_testkit.report.page import write_page
from agent_testkit.results.analysis import Consistency, Rating, Robustness, Variation
from agent_testkit.results.evals import CheckResult
from tests.kit.report import made_up


def names(page):
    return page.locator(".matrix tbody th")


def save_ratings(page, path):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save ratings").click()
    download.value.save_as(path)
    return load_ratings(path)


def test_the_first_screen_gives_the_verdict_and_the_winner(visit):
    page = visit(evals=made_up.evals())
    expect(page.locator(".verdict")).to_contain_text("Failed24 passed, 16 failed")
    expect(page.locator("li", has_text="few-shot against plain")).to_contain_text("better")
    expect(page.get_by_text("Not passed (16)")).to_be_in_viewport()


def test_usage_without_a_visible_call_counts_as_spent(visit):
    results = made_up.evals(cases=1)
    results.samples = [
        replace(sample, replayed_calls=0, live_tokens=45, live_cost=0.001)
        for sample in results.samples
    ]
    expect(visit(evals=results).locator(".tiles .figure")).to_contain_text(["90", "$0.002"])


def test_an_interval_is_drawn_where_its_figures_say(visit):
    results = made_up.evals()
    rate = analyse(results).columns[0].pass_rate
    page = visit("statistics", evals=results)
    track, bar = (page.locator(name).first.bounding_box() for name in (".track", ".range"))
    assert (bar["x"] - track["x"]) / track["width"] == pytest.approx(rate.low, abs=0.01)
    assert bar["width"] / track["width"] == pytest.approx(rate.high - rate.low, abs=0.01)


def test_one_miss_in_thousands_is_not_rounded_to_all(visit):
    page = visit(evals=made_up.evals(cases=3000, only=lambda n, _: n > 0))
    expect(page.locator(".plot b")).to_have_text(">99.9%")


def test_the_matrix_is_filtered_and_searched(visit):
    page = visit("evals", evals=made_up.evals())
    page.get_by_label("Filter cases").select_option("Passed everywhere")
    expect(names(page)).to_have_text([f"Review number {n}." for n in range(0, 20, 4)])
    page.get_by_label("Filter cases").select_option("All cases")
    page.get_by_role("searchbox").fill("13 DODGES")
    expect(names(page)).to_have_text(["Review number 13."])
    page.get_by_role("searchbox").fill("absent")
    expect(page.get_by_text("No case matches.")).to_be_visible()


def test_ten_thousand_cases_are_drawn_a_page_at_a_time_and_all_searched(visit):
    page = visit("evals", evals=made_up.evals(cases=10_000, only=lambda n, _: True))
    page.get_by_role("button", name="Next page").click()
    expect(page.get_by_role("status")).to_have_text("51–100 of 10,000 cases")
    expect(names(page)).to_have_count(50)
    page.get_by_role("searchbox").fill("9999")
    expect(names(page)).to_have_text(["Review number 9999."])


def test_the_keyboard_reaches_a_judges_reason_and_comes_back(visit):
    page = visit("evals", evals=made_up.evals())
    for key in ["/", "Tab", "Tab", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowLeft", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("dialog .checks")).to_contain_text("The answer to 2 dodges the sentiment.")
    page.keyboard.press("Escape")
    expect(page.locator(".cell:focus")).to_contain_text("Answer 2 from plain")


def test_a_judge_without_a_verdict_shows_its_reply(visit):
    results = made_up.evals(cases=1)
    results.samples[0].outcome = "error"
    results.samples[0].checks = [CheckResult("llm-rubric", "error", raw="I cannot say")]
    page = visit("evals", evals=results)
    page.get_by_role("button", name="error").click()
    expect(page.get_by_text("I cannot say")).to_be_visible()


def test_a_rubric_gives_each_reason_once_and_structured_output_is_indented(visit):
    results = made_up.evals(cases=1)
    tone = CheckResult("tone", "passed", 1, "It is kind.")
    rubric = CheckResult("rubric", "passed", 1, "The mean is 5\ntone: It is kind.", parts=[tone])
    results.samples[0] = replace(results.samples[0], checks=[rubric], output={"stars": 5.0})
    page = visit("evals", evals=results)
    page.locator(".cell").first.click()
    expect(page.locator(".checks p")).to_have_text(["The mean is 5", "It is kind."])
    assert page.locator("dialog pre").last.text_content() == '{\n  "stars": 5.0\n}'


def test_flaky_cases_and_pass_at_k_are_shown(visit):
    page = visit("statistics", evals=made_up.evals(4, 2, only=lambda n, repeat: n or repeat))
    expect(page.get_by_role("row", name="pass@2")).to_contain_text("100%")
    expect(page.get_by_role("row", name="pass^2")).to_contain_text("75%")
    expect(page.locator("li", has_text="1 of 2 passed")).to_contain_text("Review number 0.")


def test_the_change_from_a_baseline_is_in_every_view(visit):
    now = replace(made_up.evals(only=lambda n, _: n >= 12), gate=0.3)
    page = visit(evals=now, baseline=made_up.evals(only=lambda n, _: True))
    expect(page.locator(".verdict")).to_contain_text("Worse than the baseline in quality")
    page.get_by_role("link", name="Every case").click()
    expect(page.get_by_text("↓ regressed")).to_have_count(12)
    page.get_by_role("link", name="Statistics").click()
    page.get_by_role("button", name="Show 7 more").click()
    page.get_by_role("button", name="Review number 11.").click()
    expect(page.locator("dialog")).to_contain_text("Answer 11 from only")


def test_a_regression_that_failed_the_build_fails_the_page(page, tmp_path):
    results = made_up.evals(only=lambda n, _: True)
    write_page(tmp_path / "r.html", evals=results, analysis=analyse(results), problems=["Slower"])
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.locator(".verdict :is(h1, p)")).to_have_text(["Failed", "20 passed", "Slower"])


def test_consistency_and_robustness_name_their_cases(page, tmp_path):
    results = made_up.evals()
    analysis = replace(
        analyse(results),
        consistency=[Consistency(0, 5, 5, 0.31, 0.5, False)],
        robustness=[Robustness(0, 0, 1, [Variation(1, "typos", 0, True)])],
    )
    write_page(tmp_path / "r.html", evals=results, analysis=analysis)
    page.goto(f"{(tmp_path / 'r.html').as_uri()}#statistics")
    expect(page.locator("li", has_text="0.31 < 0.50")).to_contain_text("Review number 5.")
    expect(page.locator("li", has_text="typos")).to_contain_text("100% → 0%")


def test_saved_ratings_are_read_back_and_measure_the_judge(visit, tmp_path):
    results = made_up.evals()
    results.samples[0].output = {"score": 1.0, "text": "好\r\n"}
    page = visit("review", evals=results)
    expect(page.locator(".card")).not_to_contain_text("sentiment")
    page.keyboard.type("pp")
    page.get_by_label("Note").fill("fine by me")
    page.get_by_role("button", name="Pass").click()
    page.keyboard.press("f")

    ratings = save_ratings(page, tmp_path / "ratings.json")
    found = analyse(results, ratings=ratings).agreement
    assert (found.both_pass, found.reader_only_pass, found.judge_only_pass) == (2, 1, 1)
    assert found.stale == 0
    page = visit("review", evals=results, ratings=ratings)
    expect(page.locator("li", has_text="judge failed")).to_contain_text("You: fine by me")


def test_ratings_survive_a_reload_and_can_be_taken_back(visit):
    page = visit("review", evals=made_up.evals())
    page.keyboard.type("pf")
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Output 3 of 40 · 2 rated")
    page.keyboard.press("k")
    page.get_by_role("button", name="Fail", pressed=True).click()
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Output 2 of 40 · 1 rated")


def test_saving_keeps_earlier_ratings_even_of_outputs_now_gone(visit, tmp_path):
    earlier = Rating("gone", "plain", "stub", 0, "an old answer", "fail", "wrong")
    page = visit("review", evals=made_up.evals(), ratings=[earlier])
    page.keyboard.press("p")
    assert save_ratings(page, tmp_path / "r.json")[0] == earlier
    assert len(json.loads((tmp_path / "r.json").read_text())["ratings"]) == 2


@pytest.mark.parametrize("view", ["overview", "evals", "statistics", "review"])
def test_an_eval_interrupted_before_any_result_still_has_a_page(visit, view):
    results = replace(made_up.evals(), samples=[], interrupted=True)
    expect(visit(view, evals=results).locator("main")).to_contain_text("Interrupted")
