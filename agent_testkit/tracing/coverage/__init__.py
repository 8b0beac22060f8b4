"""Which nodes, edges and tools of each graph have run."""

from agent_testkit.tracing.coverage.meter import Meter
from agent_testkit.tracing.coverage.views import mermaid, percent_text, table

__all__ = ["Meter", "mermaid", "percent_text", "table"]
