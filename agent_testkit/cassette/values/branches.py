"""Names for parallel branches of work: `graph task@/2/1`, where the numbers count jobs started."""

from itertools import takewhile


def branch_name(graph_task: str | None, job: str) -> str:
    return f"{graph_task or ''}@{job}" if job else graph_task or ""


def closeness(one: str, other: str) -> tuple[bool, int]:
    """Libraries start jobs of their own, so the numbers may differ between runs at the far end."""
    (task, _, jobs), (other_task, _, other_jobs) = one.partition("@"), other.partition("@")
    pairs = zip(jobs.split("/"), other_jobs.split("/"), strict=False)
    return task == other_task, len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
