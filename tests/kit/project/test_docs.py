"""The examples in the docs run, and their links lead somewhere.

A page's `python` blocks are joined into one test file. A block with a title is written to that
file first. A fragment that cannot run is marked `py`.
"""

import re
import shutil
from pathlib import Path

import pytest

from agent_testkit.settings import Settings

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/**/README.md")]
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)


def name(page):
    return str(page.relative_to(ROOT))


@pytest.mark.parametrize("page", [p for p in PAGES if "```python" in p.read_text()], ids=name)
def test_examples_run(page, pytester, monkeypatch):
    code = []
    for language, title, text in BLOCK.findall(page.read_text()):
        if title:
            (pytester.path / title).parent.mkdir(parents=True, exist_ok=True)
            (pytester.path / title).write_text(text)
        elif language == "python":
            code.append(text)
    # An example with a cassette is a test of the sample or the starter, and replays its recording.
    recordings = pytester.path / "cassettes/tests/e2e/test_page"
    shutil.copytree(ROOT / "cassettes/tests/e2e/test_file_agent", recordings)
    for recording in ROOT.glob("agent_testkit/starter/cassettes/**/*.yaml"):
        shutil.copy(recording, recordings)
    shutil.copy(ROOT / "cassettes/model.json", pytester.path / "cassettes")
    folder = pytester.path / "tests/e2e"
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(ROOT / "tests/e2e/conftest.py", folder)
    (folder / "test_page.py").write_text("\n\n".join(code))
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    result = pytester.runpytest_subprocess()

    assert result.ret in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
    assert "skipped" not in result.outlines[-1]


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", BLOCK.sub("", page.read_text()))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page_and_the_manual_every_setting():
    readme, settings = (ROOT / "README.md").read_text(), (ROOT / "docs/settings.md").read_text()
    assert [p.name for p in ROOT.glob("docs/*.md") if f"docs/{p.name}" not in readme] == []
    assert [key for key in Settings.__struct_fields__ if f"`{key}`" not in settings] == []
