"""The result of a fault sweep: a table of step by fault."""

from dataclasses import dataclass, field
from typing import Literal

from agent_testkit.tracing import Run

Outcome = Literal["recovered", "stopped", "crashed"]
OUTCOMES: tuple[Outcome, ...] = ("recovered", "stopped", "crashed")


@dataclass
class Cell:
    """One fault at one step. `why` explains a crash; `run` is None after a hang."""

    step: str
    fault: str
    outcome: Outcome
    why: str = ""
    run: Run | None = field(default=None, repr=False)
    expected: bool = True


@dataclass
class Sweep:
    """Every cell, in order. `sweep["1 model", "timeout"]` is one, and `str(sweep)` the table."""

    cells: list[Cell]
    notes: list[str]

    def __getitem__(self, place: tuple[str, str]) -> Cell:
        return {(cell.step, cell.fault): cell for cell in self.cells}[place]

    def __str__(self) -> str:
        faults = list(dict.fromkeys(cell.fault for cell in self.cells))
        rows = {cell.step: dict.fromkeys(faults, "-") for cell in self.cells}
        for cell in self.cells:
            rows[cell.step][cell.fault] = cell.outcome if cell.expected else cell.outcome.upper()
        table = [["step", *faults], *([step, *row.values()] for step, row in rows.items())]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in table]
        return "\n".join([*lines, *self.notes])
