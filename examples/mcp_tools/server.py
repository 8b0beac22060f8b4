"""A library's MCP server: over stdio, or with a port as its argument, over HTTP."""

import sys

from fastmcp import FastMCP

SHELVES = {"dune": "B4", "emma": "A1"}
server = FastMCP("library")


@server.tool
def find_book(title: str) -> str:
    """Say which shelf a book is on."""
    shelf = SHELVES.get(title.strip().lower())
    return f"Shelf {shelf}." if shelf else "It is not in the library."


@server.tool
def split_fine(cents: int, readers: int) -> int:
    """Say how many cents of a fine each reader pays."""
    return cents // readers  # A bug on purpose, for the fuzzer to find.


if __name__ == "__main__":
    if sys.argv[1:]:
        server.run("http", host="127.0.0.1", port=int(sys.argv[1]), show_banner=False)
    else:
        server.run(show_banner=False)
