from itertools import pairwise

import pytest
from playwright.sync_api import expect

from agent_testkit.results.runs import EdgeCoverage, PartCoverage
from agent_testkit.results.session import RecordedTest, SessionResults, Traffic
from tests.kit.report import made_up


def run_of(exit_status, *outcomes, **fields):
    tests = [RecordedTest(id="t", level="unit", outcome=each, **fields) for each in outcomes]
    return SessionResults(exit_status=exit_status, tests=tests)


def test_the_first_screen_holds_verdict_pyramid_failures_and_figures(visit):
    page = visit(session=made_up.session())
    for text in ["1 failed, 61 passed", "60 tests", "test_prompt", "1,200", "$0.02 saved", "4.5 s"]:
        expect(page.get_by_text(text)).to_be_in_viewport()


@pytest.mark.parametrize(
    ("status", "outcomes", "words"),
    [
        (0, ["passed", "xfailed"], "Passed"),
        (0, ["skipped"], "No test passed"),
        (1, ["passed"], "Failed"),
        (2, ["passed"], "Interrupted"),
        (2, ["error"], "Failed"),
        (5, [], "No tests ran"),
    ],
)
def test_the_verdict_follows_the_exit_status(visit, status, outcomes, words):
    expect(visit(session=run_of(status, *outcomes)).locator("h1")).to_have_text(words)


def test_an_unknown_price_is_not_shown_as_free(visit):
    traffic = Traffic(live=1, tokens_spent=30, usd_spent=None)
    page = visit(session=run_of(0, "passed", traffic=traffic))
    expect(page.locator(".tiles .figure").last).to_have_text("–")


def test_a_failure_leads_to_its_mismatch_as_a_diff(visit):
    page = visit(session=made_up.session())
    page.get_by_role("link", name="test_prompt").press("Enter")
    expect(page.locator(".removed")).to_have_text('- recorded: "You are a careful agent."')
    expect(page.locator(".diff mark")).to_have_text(["careful", "bold"])
    expect(page.locator("summary:focus")).to_contain_text("test_prompt")


def test_a_transcript_shows_tool_calls_and_timing(visit):
    page = visit("tests/60", session=made_up.session())
    expect(page.locator(".steps .role")).to_have_text(["user", "tool", "assistant"])
    expect(page.locator("[data-role=tool]")).to_contain_text('read_file(path="notes.txt")250 ms')
    expect(page.locator(".timing td:nth-child(3)")).to_have_text(["1.5 s", "750 ms", "250 ms"])


def test_a_long_result_opens_in_full(visit):
    runs = [made_up.transcript(result="word " * 1000 + "the end")]
    page = visit("tests/0", session=run_of(0, "passed", transcripts=runs))
    expect(page.locator(".steps")).not_to_contain_text("the end")
    page.get_by_role("button", name="Show all").click()
    expect(page.locator(".steps")).to_contain_text("the end")


def test_tests_are_found_by_level_and_by_what_was_said(visit):
    page = visit(session=made_up.session())
    page.get_by_role("link", name="Unit").click()
    expect(page.get_by_role("status")).to_have_text("1–50 of 60 tests")
    page.get_by_label("Level").select_option("")
    page.get_by_role("searchbox").fill("STAND-UP notes.txt")
    expect(page.locator("summary .name")).to_have_text(["graph/test_flow.py::test_reads"])


def test_a_link_to_a_test_turns_to_its_page(visit):
    page = visit("tests/59", session=made_up.session())
    expect(page.locator("summary:focus")).to_contain_text("test_59")


def test_the_graph_marks_what_was_never_reached(visit):
    page = visit("graphs", session=made_up.session())
    expect(page.locator("h2")).to_contain_text("70% covered")
    expect(page.locator(".node.bad text")).to_have_text(["✕ ask_human"])
    expect(page.locator(".edge.bad title")).to_have_text(
        ["agent -> ask_human: 0 runs", "ask_human -> __end__: 0 runs"]
    )


def test_a_subgraph_has_a_drawing_of_its_own(visit):
    session = made_up.session()
    inner = ["__start__", "fetch", "fetch", "__end__"]
    session.graphs[0].nodes.append(PartCoverage(name="tools/fetch", hits=2))
    session.graphs[0].edges += [
        EdgeCoverage(source=f"tools/{a}", target=f"tools/{b}", hits=1) for a, b in pairwise(inner)
    ]
    drawing = visit("graphs", session=session).locator("section:has(> h3:text('Inside tools'))")
    expect(drawing.locator(".node text")).to_have_text(["start", "fetch", "end"])
    expect(drawing.locator(".edge")).to_have_count(3)


def test_the_chosen_suite_stays_chosen_between_views(visit):
    session = made_up.session()
    session.evals = [made_up.evals(), made_up.evals(cases=3)]
    session.evals[1].description = "Second"
    page = visit("evals", session=session)
    page.get_by_label("Suite").select_option("Second")
    expect(page.get_by_role("status")).to_have_text("3 cases")
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator(".sides")).to_be_visible()
    expect(page.locator("h1")).to_have_text("Second")
