"""promptfoo's own example suites, one to a folder under AGENT_TESTKIT_PROMPTFOO_SUITES."""

import os
import shutil
from pathlib import Path

import jsonschema
import pytest

from agent_testkit.evals import load_results
from agent_testkit.evals.schema import suite_schema
from agent_testkit.evals.sources import read_data
from tests.kit.evals import models

FOLDER = os.environ.get("AGENT_TESTKIT_PROMPTFOO_SUITES")
SUITES = sorted(Path(FOLDER).absolute().glob("*/promptfooconfig.yaml")) if FOLDER else []
pytestmark = pytest.mark.skipif(not FOLDER, reason="AGENT_TESTKIT_PROMPTFOO_SUITES is not set")


def test_the_folder_holds_suites():
    assert SUITES


@pytest.mark.parametrize("source", SUITES, ids=lambda path: path.parent.name)
def test_a_real_suite_runs_or_names_what_we_lack(source, cli, openai, tmp_path):
    path = Path(shutil.copytree(source.parent, tmp_path / "copy")) / source.name
    openai.respond = models.respond
    options = ["--provider=openai:gpt-4o-mini", "--grader=openai:judge", "--output=r.json"]
    first = cli(path, *options, "--record-mode=once")
    if "context-recall" in source.read_text("utf-8"):
        assert (first.exit_code, openai.seen) == (1, [])
        assert "'context-recall' is a promptfoo check that agent-testkit lacks" in first.output
        return
    recorded, calls = load_results("r.json"), len(openai.seen)
    assert calls >= len(recorded.samples) > 0
    assert not recorded.counts["error"], first.output
    assert cli(path, *options, "--record-mode=none").exit_code == first.exit_code
    assert (load_results("r.json").counts, len(openai.seen)) == (recorded.counts, calls)
    jsonschema.validate(read_data(path), suite_schema())
