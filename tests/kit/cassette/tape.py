"""Record and replay against the stub, through a bare client."""

import httpx2

from agent_testkit import use_cassette
from tests.kit.stub import chat

CLIENT = httpx2.Client(trust_env=False)


def echo(request):
    return chat(request.json["messages"][-1]["content"])


class Tape:
    def __init__(self, stub, path):
        self.stub, self.path = stub, path
        self.url = f"{stub.url}/v1/chat/completions"

    def record(self, mode="rewrite", **options):
        return use_cassette(self.path, mode, **options)

    def replay(self, **options):
        return use_cassette(self.path, **options)

    def post(self, *texts, headers=None, **fields):
        messages = [{"role": "user", "content": text} for text in texts]
        body = {"messages": messages, "model": "gpt-4o-mini", **fields}
        return CLIENT.post(self.url, json=body, headers=headers)

    def ask(self, *texts, **options):
        return self.post(*texts, **options).json()["choices"][0]["message"]["content"]

    def both(self, scenario, **options):
        """What `scenario` gives live and on replay, during which the stub must see nothing."""
        with self.record(**options):
            live = scenario()
        seen = len(self.stub.seen)
        with self.replay(**options):
            replayed = scenario()
        assert len(self.stub.seen) == seen
        return live, replayed

    @property
    def text(self):
        return self.path.read_text(encoding="utf-8")
