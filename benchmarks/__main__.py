"""Run the benchmarks, or those that are named, each in a process of its own."""

import subprocess
import sys

ALL = ("replay", "overhead", "scale", "tracing", "fuzz", "evals", "report", "interfaces")

for name in sys.argv[1:] or ALL:
    print(f"\n== {name} ==", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
