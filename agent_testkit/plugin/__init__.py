"""The pytest entry point: one module a feature.

pytest loads these in every project, so each imports the rest of the kit only inside its hooks.
"""

import pytest


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    # Not `pytest_plugins`: for each name there, pytest reads every installed package's metadata.
    for feature in ("cassettes", "cassette_blocks", "scripted", "coverage", "evals", "report"):
        pluginmanager.import_plugin(f"{__name__}.{feature}")
