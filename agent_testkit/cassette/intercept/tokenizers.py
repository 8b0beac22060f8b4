"""Have tiktoken keep its files beside the cassettes, so that no replay needs a warm cache."""

import functools
import os
from typing import Any

from agent_testkit.cassette.ambient import environment
from agent_testkit.cassette.intercept import dispatch, routing
from agent_testkit.cassette.intercept.side_traffic import TOKENIZER_FOLDER


def hook(load: Any) -> None:
    read = load.read_file_cached

    @functools.wraps(read)
    def read_beside_cassettes(*args: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        # It loads each file once, so an earlier test without a cassette must use the folder too.
        job = routing.current_job()
        owner = job.cassette if job else dispatch.rules[-1]
        if owner is None or "TIKTOKEN_CACHE_DIR" in os.environ:
            return read(*args, **options)
        folder = owner.project.root / owner.project.settings.cassette_dir / TOKENIZER_FOLDER
        with environment({"TIKTOKEN_CACHE_DIR": str(folder)}):
            return read(*args, **options)

    load.read_file_cached = read_beside_cassettes
