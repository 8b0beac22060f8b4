"""Embedding models, through LangChain."""

import re
from functools import cached_property
from typing import Any

from agent_testkit.evals.patience import call_anywhere
from agent_testkit.evals.providers.base import Provider
from agent_testkit.evals.providers.user_code import UserCode
from agent_testkit.evals.providers.vendors import EMBEDDING_CONFIG, Model, connect
from agent_testkit.evals.sources import Place
from agent_testkit.extras import require

DEFAULT_EMBEDDER = "openai:embedding:text-embedding-3-large"
_KIND = re.compile(r"(^|:)(embeddings?|feature-extraction|sentence-similarity):")
_EXTRAS = {"openai": "openai", "anthropic": "anthropic", "ollama": "ollama"}
_EXTRAS |= {"google_genai": "google"}


def is_embedder(id: str) -> bool:
    return bool(_KIND.search(id)) or id.startswith("openai:text-embedding")


def need_extra(vendor: str | None) -> None:
    if vendor in _EXTRAS:
        require(f"langchain_{vendor}", _EXTRAS[vendor])


class EmbeddingModel(Provider):
    """`VENDOR:embedding:MODEL`, or `embedding:` before the path of a LangChain `Embeddings`."""

    def __init__(self, id: str, config: dict[str, Any], place: Place) -> None:
        super().__init__(id, config, place)
        kind = _KIND.search(id)
        self.code = UserCode(id[kind.end() :], place) if kind and kind.start() == 0 else None
        vendor, _, name = _KIND.sub(":", id, count=1).partition(":")
        self.model = Model(vendor, name)
        if vendor in ("openai", "ollama"):
            config = EMBEDDING_CONFIG.check(config, place.at("config"))
            connect(self.model, config)
        if vendor == "openai":  # Or else it downloads a tokenizer, and sends tokens for text.
            self.model.arguments["check_embedding_ctx_length"] = False
        self.model.arguments |= config
        self.missing_key = self.model.missing_key

    def prepare(self) -> None:
        self.embeddings  # noqa: B018

    @cached_property
    def embeddings(self) -> Any:
        if self.code:
            return as_embeddings(self.code.load(), self.config, self.place)
        from langchain.embeddings import init_embeddings

        try:
            need_extra(self.model.vendor)
            name = f"{self.model.vendor}:{self.model.name}"
            return init_embeddings(name, **self.model.arguments)
        except Exception as error:
            raise self.place.error(f"{self.id}: {error}") from None

    async def embed(self, texts: list[str]) -> list[list[float]]:
        return list(await call_anywhere(self.embeddings.embed_documents, texts))


def as_embeddings(found: Any, config: dict[str, Any], place: Place) -> Any:
    """A LangChain `Embeddings`, from itself, its class or a function that makes it."""
    try:
        made = found(**config) if callable(found) else found
    except Exception as error:
        raise place.error(f"making the embedding model raised {error!r}") from None
    if not hasattr(made, "embed_documents"):
        raise place.error(f"{made!r:.60} is not a LangChain Embeddings")
    return made
