"""The real model: $MODEL while recording, and on replay the one that the cassettes came from."""

import json
import os
import re
from pathlib import Path

import pytest
from langchain.chat_models import init_chat_model

from agent_testkit.plugin.cassettes import record_mode
from sample_agent import build_agent_graph

CHOICE = Path(__file__).parents[2] / "cassettes" / "model.json"


def address_variables(model):
    provider = model.partition(":")[0].upper()
    return [f"{provider}_{name}" for name in ("BASE_URL", "API_BASE", "ENDPOINT", "HOST")]


def without_password_and_port(url):
    return re.sub(r"(127\.0\.0\.1|localhost):\d+", r"\1:8080", re.sub("//[^/]*@", "//", url))


@pytest.fixture
def model(request, monkeypatch):
    mode = record_mode(request.config)
    if mode == "none" or "MODEL" not in os.environ:
        saved = json.loads(CHOICE.read_text())
        name = saved["model"]
        for variable in address_variables(name):
            monkeypatch.delenv(variable, raising=False)
        for variable, url in saved["addresses"].items():
            monkeypatch.setenv(variable, url)
    else:
        name = os.environ["MODEL"]
        addresses = {
            variable: without_password_and_port(os.environ[variable])
            for variable in address_variables(name)
            if variable in os.environ
        }
        saved = {
            "choice": os.environ.get("MODEL_CHOICE", name),
            "model": name,
            "addresses": addresses,
        }
        if mode != "off":
            CHOICE.parent.mkdir(exist_ok=True)
            CHOICE.write_text(json.dumps(saved, indent=2) + "\n")
    # Without this, OpenAI-style servers report no usage for a stream, and no budget could hold.
    return init_chat_model(name, **({"stream_usage": True} if name.startswith("openai:") else {}))


@pytest.fixture
def agent(model, tmp_path):
    return build_agent_graph(model, tmp_path)
