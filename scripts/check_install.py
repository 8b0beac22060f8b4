"""Install the kit from a built wheel and from a git URL, and run its main job as a new user."""

import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from environments import ROOT, UV, create, install, run

LOCKED = ("-c", ROOT / "requirements.lock")
SUITE = """\
prompts: ["Say {{word}}"]
providers: [echo]
tests: [{vars: {word: hi}, assert: [{type: %s}]}]
"""


def expect(output: str, *parts: str) -> None:
    for part in parts:
        if part not in output:
            sys.exit(f"{output}\nExpected: {part}")


def check_wheel(wheel: Path) -> None:
    names = zipfile.ZipFile(wheel).namelist()
    tops = {name.partition("/")[0] for name in names if ".dist-info/" not in name}
    if tops != {"agent_testkit"}:
        sys.exit(f"The wheel has more than the kit at its top level: {tops}")
    tracked = run("git", "ls-files", "agent_testkit").split()
    expect("\n".join(names), "agent_testkit/py.typed", *tracked)


def check_main_job(folder: Path, source: str) -> None:
    python = create(folder / "venv", f"agent-testkit @ {source}", *LOCKED)
    command, project = python.with_name("agent-testkit"), folder / "project"
    run(command, "init", project)
    pytest = (python, "-m", "pytest", "-rs", "--agent-report=report.html")
    expect(run(*pytest, cwd=project), "2 passed, 1 skipped", "agent-testkit[openai]")
    expect((project / "report.html").read_text(), "test_the_agent_gets_what_the_tool_found")

    (project / "echo.yaml").write_text(SUITE % "contains, value: hi")
    run(command, "eval", "echo.yaml", cwd=project)
    (project / "js.yaml").write_text(SUITE % "javascript, value: 'true'")
    expect(run(command, "eval", "js.yaml", cwd=project, check=False), "agent-testkit[js]")

    install(python, f"agent-testkit[openai] @ {source}", *LOCKED)
    expect(run(*pytest, cwd=project), "3 passed")


def main() -> None:
    with TemporaryDirectory() as name:
        run(UV, "build", "-q", "--out-dir", name)
        wheel = next(Path(name).glob("*.whl"))
        check_wheel(wheel)
        for label, source in (("wheel", wheel.as_uri()), ("git", f"git+{ROOT.as_uri()}")):
            check_main_job(Path(name, label), source)
            print(f"Installed from {label}: the starter pyramid and an eval pass.")


if __name__ == "__main__":
    main()
