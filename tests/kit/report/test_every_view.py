"""What must hold wherever a reader looks."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from agent_testkit.results.evals import CaseInfo
from tests.kit.report import made_up

VIEWS = ["overview", "tests", "graphs", "evals", "statistics", "review"]
MARKUP = "</script><!--<script><i class=intruder>{{ 7 * 7 }}</i>&amp; \u2028"

# The lowest contrast of any text against the nearest painted background, as WCAG measures it.
LOWEST_CONTRAST = """() => {
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((c) => c / 255)
    .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
  const behind = (node) => {
    const colour = getComputedStyle(node).backgroundColor;
    return colour.startsWith("rgba") ? behind(node.parentElement) : colour;
  };
  const texts = [...document.querySelectorAll("body *")]
    .filter((node) => node.checkVisibility() && node.firstChild?.nodeType === Node.TEXT_NODE);
  return Math.min(...texts.map((node) => {
    const ratio = light(getComputedStyle(node).color) / light(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def run_saying(text):
    """A pytest run with an eval, which has `text` wherever a user or a model can put any."""
    suite = made_up.evals(cases=2, **{text: lambda n, _: n, "other": lambda n, _: True})
    suite.description = text
    suite.cases[0] = CaseInfo("c0", text, {text: text}, turns=[text])
    runs = [made_up.transcript(text, text)]
    first = replace(suite.samples[0], output=text, reason=text, rendered=text, transcripts=runs)
    first.checks[0].reason = first.checks[0].raw = text
    suite.samples[0] = first
    session = made_up.session()
    session.project, session.evals, session.graphs = text, [suite], [made_up.graph(text)]
    said = dict.fromkeys(["id", "message", "details", "mismatch"], text)
    session.tests[-1] = session.tests[-1].model_copy(update={**said, "transcripts": runs})
    return session


def tour(page):
    """Show each view with its first entry open, and then the sheet of an eval's cell."""
    for view in [*VIEWS, "evals"]:
        link = page.locator(f"nav a[href='#{view}']")
        link.press("Enter")
        expect(link).to_have_attribute("aria-current", "page")
        if view == "tests":
            page.locator("summary").first.press("Enter")
            expect(page.locator(".transcript")).to_be_visible()
        yield view
    page.locator(".cell").first.press("Enter")
    yield "sheet"


def test_text_stays_text(visit):
    page = visit(session=run_saying(MARKUP))
    for view in tour(page):
        assert MARKUP in page.locator("dialog" if view == "sheet" else "main").text_content(), view
        assert page.locator(".intruder").count() == 0, view
    assert page.title().startswith("</script>")


def test_nothing_spills_over_a_narrow_screen(visit, page):
    page.set_viewport_size({"width": 360, "height": 700})
    for view in tour(visit(session=run_saying("unbroken" * 20))):
        frame = page.locator("dialog" if view == "sheet" else "html")
        assert frame.evaluate("(node) => node.scrollWidth") <= 360, view


@pytest.mark.parametrize(("scheme", "red"), [("light", "245"), ("dark", "16")])
def test_all_text_has_enough_contrast(visit, page, scheme, red):
    page.emulate_media(color_scheme=scheme)
    for view in tour(visit(session=run_saying("words"))):
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5, view
    assert page.evaluate("getComputedStyle(document.body).backgroundColor").startswith(f"rgb({red}")
