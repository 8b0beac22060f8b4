"""A stub's answers for a suite whose checks ask a judge and an embedding model."""

import json

from tests.kit.stub import Reply, chat

VERDICT = {"reason": "Fine.", "pass": True, "score": 1}


def respond(request):
    body = request.json
    if request.path.endswith("/embeddings"):
        rows = [{"index": at, "embedding": [1.0, 0.0]} for at, _ in enumerate(body["input"])]
        return Reply({"object": "list", "model": body["model"], "data": rows})
    return chat(json.dumps(VERDICT) if "judge" in body["model"] else "stub answer")
