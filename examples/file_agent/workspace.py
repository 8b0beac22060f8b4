"""Check what the agent left in its folder, and not what it says that it did."""

from pathlib import Path


def file_holds(output, context):
    name, wanted = context["vars"]["file"], context["vars"]["holds"]
    path = Path(context["metadata"]["workspace"], name)
    found = path.read_text(encoding="utf-8").strip() if path.exists() else None
    return {"pass": found == wanted, "reason": f"{name} holds {found!r}; wanted {wanted!r}"}
