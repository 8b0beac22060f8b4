import tomllib

from typer.testing import CliRunner

from agent_testkit.cli import build


def test_the_command_tells_the_declared_version(pytestconfig):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text())["project"]
    result = CliRunner().invoke(build(), ["--version"])
    assert (result.exit_code, result.output) == (0, f"agent-testkit {project['version']}\n")
