import shlex

import pytest
from typer.testing import CliRunner

from agent_testkit.cli import build


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(build(), shlex.split(line), catch_exceptions=False)
