"""How long the HTML report takes to write, to open in Chromium, and to search.

Each figure is the median of five, on made-up results with two prompts and 400-character outputs.
The floor is a page that only parses the same data.
"""

import re
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from timeit import repeat

from playwright.sync_api import Browser

from agent_testkit.evals.analysis import analyse
from agent_testkit.report.page import write_page
from tests.kit.report import made_up
from tests.kit.report.chromium import PROGRAM, chromium

PAINTED = (
    "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
)


def timed(action: Callable[[], object]) -> float:
    return median(repeat(action, number=1, repeat=5))


def opening(browser: Browser, url: str, query: str | None = None) -> float:
    """Seconds in a new tab until the first paint, or from there until a search is painted."""
    times = []
    for _ in range(5):
        with browser.new_page() as page:
            page.goto(url)
            took = page.evaluate(PAINTED)
            if query:
                page.get_by_role("searchbox").fill(query)
                took = page.evaluate(PAINTED) - took
            times.append(took / 1000)
    return median(times)


def measure(browser: Browser, folder: Path, cases: int) -> str:
    results = made_up.evals(cases)
    for sample in results.samples:
        sample.output = (f"{sample.output}. " * 20)[:400]
    analysis = analyse(results)
    page, bare = folder / "report.html", folder / "bare.html"
    write = timed(lambda: write_page(page, evals=results, analysis=analysis))
    [data] = re.findall(r'<script type="application/json".*', page.read_text("utf-8"))
    bare.write_text(f'<meta charset="utf-8">{data}<script>JSON.parse(data.text)</script>', "utf-8")
    first, floor = opening(browser, page.as_uri()), opening(browser, bare.as_uri())
    matrix = f"{page.as_uri()}#evals"
    return (
        f"{cases:>6,} cases, {page.stat().st_size / 1e6:.1f} MB: write {write:.2f} s, "
        f"open {first:.2f} s ({first / floor:.1f}x the floor), "
        f"open at the matrix {opening(browser, matrix):.2f} s, "
        f"first search {opening(browser, matrix, 'dodges 7'):.2f} s"
    )


def main() -> None:
    if PROGRAM is None:
        raise SystemExit("This benchmark needs chromium on PATH.")
    with chromium() as browser, TemporaryDirectory() as folder:
        for cases in (100, 1_000, 10_000):
            print(measure(browser, Path(folder), cases))


if __name__ == "__main__":
    main()
