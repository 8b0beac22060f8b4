"""Hooks into the HTTP clients. They go in once per process and never come out.

A client is hooked when it is imported, so none is loaded for our sake. Outside a cassette a hook
calls straight through.
"""

import sys
import threading
from functools import partial
from importlib import import_module
from types import ModuleType

from agent_testkit.cassette.intercept import guard, routing
from agent_testkit.cassette.values import origins

_HOOKS = {
    "httpx": "httpx",
    "httpx2": "httpx",
    "urllib3": "urllib3",  # Also requests and botocore.
    "urllib.request": "urllib",
    "aiohttp": "aiohttp",
}
_lock = threading.Lock()
_installed = False


def install() -> None:
    global _installed
    with _lock:
        if _installed:
            return
        from wrapt import register_post_import_hook

        routing.tag_threads()
        register_post_import_hook(routing.tag_tasks, "asyncio.base_events")
        origins.watch_uuids()
        sys.addaudithook(guard.audit)
        for client, hook in _HOOKS.items():
            register_post_import_hook(partial(_hook, hook), client)
        _installed = True


def _hook(name: str, client: ModuleType) -> None:
    import_module(f"{__name__}.{name}").hook(client)
