import os

import pytest
from langchain.chat_models import init_chat_model


@pytest.fixture
def real_model():
    """The model that scripts/local_model.py serves. A replay sends nothing, so any port does."""
    url = os.environ.get("LOCAL_MODEL_URL", "http://127.0.0.1:8080/v1")
    return init_chat_model("openai:smollm3-3b", base_url=url, api_key="local", max_tokens=200)
