"""Run the agent on one task: python -m sample_agent "What is in notes.txt?" --model openai:NAME"""

import argparse
import os
import sys

from langchain.chat_models import init_chat_model

from sample_agent import build_agent_graph, create_initial_state


def main(argv: list[str] | None = None) -> int:
    """Print the answer, and the tool calls on stderr. Exit with 1 if the task is unfinished."""
    parser = argparse.ArgumentParser("python -m sample_agent", description="A small file agent.")
    parser.add_argument("task")
    parser.add_argument(
        "--model", default=os.environ.get("MODEL"), help="provider:name (default: $MODEL)"
    )
    parser.add_argument("--workspace", default=".", help="the only folder it may use (default: .)")
    options = parser.parse_args(argv)
    if not options.model:
        parser.error("name a model with --model or $MODEL, such as openai:gpt-5-mini")

    try:
        graph = build_agent_graph(init_chat_model(options.model), options.workspace)
        for state in graph.stream(create_initial_state(options.task), stream_mode="values"):
            for call in getattr(state["messages"][-1], "tool_calls", ()):
                print(f"> {call['name']} {call['args']}", file=sys.stderr)
    except Exception as error:  # Each provider has its own errors for a bad key, name or address.
        parser.exit(2, f"{type(error).__name__}: {error}\n")
    print(state["messages"][-1].text)
    return 0 if state["is_complete"] else 1


if __name__ == "__main__":
    sys.exit(main())
