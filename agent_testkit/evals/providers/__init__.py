"""Providers by id: chat models, `echo`, Python functions, agents and embedding models."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from agent_testkit.evals import sources, templates
from agent_testkit.evals.cases import read_files
from agent_testkit.evals.checks import parse_transform
from agent_testkit.evals.keys import PROVIDER, Keys
from agent_testkit.evals.names import numbered
from agent_testkit.evals.providers.agent import Agent
from agent_testkit.evals.providers.base import Echo, Provider, ProviderError, Reply
from agent_testkit.evals.providers.chat import ChatModel
from agent_testkit.evals.providers.embeddings import EmbeddingModel, is_embedder
from agent_testkit.evals.providers.python import PythonEmbedder, PythonFunction
from agent_testkit.evals.sources import FILE, Place

__all__ = ["DEFAULT_JUDGE", "Provider", "ProviderError", "Reply", "make_embedder", "make_provider"]

DEFAULT_JUDGE = "openai:gpt-4.1"
_LACKING = re.compile(
    r"(https?|wss?|websocket|exec|webhook|golang|ruby|browser|mcp|promptfoo|sequence|package)(:|$)"
    r"|.*\.([cm]?js|ts|go|rb)(:\w+)?$"
)
_ENV = re.compile(r"\{\{\s*env\b")
Kind = Callable[[str, dict[str, Any], Place], Provider]


def make_provider(spec: Any, place: Place | Path) -> Provider:
    """A provider from an id or a mapping. Its paths start at `place`, which may be a folder.

    reply = await make_provider("openai:gpt-4.1-mini", Path.cwd()).call("Name a colour.")
    """
    return _make(spec, Place.option("provider", place) if isinstance(place, Path) else place, _kind)


def make_embedder(spec: Any, place: Place) -> Provider:
    return _make(spec, place, lambda id, _: PythonEmbedder if _is_function(id) else EmbeddingModel)


def _is_function(id: str) -> bool:
    return id.startswith("python:") or bool(re.fullmatch(rf"{FILE}.*\.py(:\w+)?", id))


def _kind(id: str, place: Place) -> Kind:
    if _LACKING.match(id):
        raise place.lacks(f"the provider {id!r}")
    if _is_function(id):
        return PythonFunction
    if is_embedder(id):
        raise place.error(f"{id!r} is an embedding model, where a chat model is needed")
    return Echo if id == "echo" else Agent if id.startswith("agent:") else ChatModel


def _make(spec: Any, place: Place, choose: Callable[[str, Place], Kind]) -> Provider:
    found = sources.follow(spec, place)
    if len(found) != 1:
        raise place.error(f"one provider is needed here, not {len(found)}")
    spec, place = found[0]
    keys = _keys(spec, place)
    with place.blamed():
        # Only `env` is filled in here: other braces in a config are the provider's own business.
        id, config = templates.map_text(
            [keys["id"], keys.get("config", {})],
            lambda text: templates.render(text, {}) if _ENV.search(text) else text,
        )
        kind = choose(id, place)
        if kind is Echo:
            Keys("the config of echo", {}).check(config, place.at("config"))
        if kind not in (PythonFunction, PythonEmbedder):
            model = {"model": config.pop("model")} if kind is Agent and "model" in config else {}
            config = read_files(config, place.at("config")) | model
        provider = kind(id, config, place)
    if isinstance(provider, Agent) and "model" in config:
        provider.use_model(make_provider(config["model"], place.at("config", "model")))
    provider.id = keys.get("label", keys["id"])
    if "transform" in keys:
        with place.at("transform").blamed():
            provider.transform = parse_transform(keys["transform"], place.base)
    return provider


def _keys(spec: Any, place: Place) -> dict[str, Any]:
    if isinstance(spec, str):
        return {"id": spec}
    if isinstance(spec, dict) and len(spec) == 1 and ":" in str(id := next(iter(spec))):
        if not isinstance(spec[id], dict):  # `openai: gpt-4.1`, with a space too many
            raise place.error(f"a provider is an id or a mapping with an id, not {spec!r:.60}")
        named = {"label": spec[id]["id"]} if "id" in spec[id] else {}
        return PROVIDER.check(named | spec[id] | {"id": id}, place.at(id))
    return PROVIDER.check(spec, place)


def load_providers(value: Any, place: Place, overrides: Sequence[str]) -> tuple[Provider, ...]:
    """An override that is the id or label of one of the suite's providers keeps its config."""
    entries = sources.follow(value, place)
    if overrides:
        named = [(_keys(*entry), entry) for entry in entries]
        entries = []
        for id in overrides:
            same = [entry for keys, entry in named if id in (keys["id"], keys.get("label"))]
            entries += same or sources.follow(id, Place.option("--provider"))
    if not entries:
        raise place.error("a suite needs 'providers', or --provider on the command line")
    providers = [make_provider(*entry) for entry in entries]
    for provider, id in zip(providers, numbered(each.id for each in providers), strict=True):
        provider.id = id
    return tuple(providers)
