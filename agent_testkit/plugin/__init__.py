"""The pytest entry point: one module a feature.

pytest loads these in every project, so each imports the rest of the kit only inside its hooks.
"""

pytest_plugins = [
    f"{__name__}.{feature}"
    for feature in ("cassettes", "cassette_blocks", "scripted", "coverage", "evals", "report")
]
