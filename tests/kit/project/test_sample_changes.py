"""The point of it all: a small change to the sample fails its replayed tests, with a short diff."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("file", "old", "new", "field"),
    [
        ("nodes.py", "Answer briefly", "Answer fully", "messages[0].content"),
        ("tools.py", "Wrote ", "Saved ", "messages[3].content"),
    ],
)
def test_one_changed_word_fails(pytester, monkeypatch, file, old, new, field):
    for folder in ("sample_agent", "tests/e2e", "cassettes"):
        shutil.copytree(ROOT / folder, pytester.path / folder)
    shutil.copy(ROOT / "pyproject.toml", pytester.path)
    source = pytester.path / "sample_agent" / file
    assert old in source.read_text()
    source.write_text(source.read_text().replace(old, new))

    result = pytester.runpytest_subprocess("tests/e2e", "-k", "writes")

    assert result.parseoutcomes()["failed"] == 1
    assert f"  {field}" in result.outlines
    result.stdout.fnmatch_lines(
        [f"*- recorded: *{old}*", f"*+ sent: *{new}*", "*make test-e2e-record*"]
    )
