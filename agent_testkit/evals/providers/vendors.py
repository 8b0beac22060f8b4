"""promptfoo's ids and `config` keys for OpenAI, Anthropic and Ollama, as LangChain arguments."""

import os
import re
from dataclasses import dataclass, field
from typing import Any

from agent_testkit.evals.keys import Key, Keys
from agent_testkit.evals.sources import Place

NO_KEY = "no-key-was-set"
_TEXT, _DATA, _COUNT = (
    Key("string", ""),
    Key("object", ""),
    Key("integer", "", low=-(2**63), high=2**63),
)
_NUMBER, _FLAG, _LIST = Key("number", "", low=-100), Key("boolean", ""), Key("array", "")
_ACCESS = dict.fromkeys(("apiBaseUrl", "apiKey", "apiKeyEnvar"), _TEXT) | {"headers": _DATA}
_TOOLS = {"tools": _LIST, "tool_choice": Key("string object", "")}
_SAMPLING = {"temperature": _NUMBER, "top_p": _NUMBER}
_PENALTIES = {"frequency_penalty": _NUMBER, "presence_penalty": _NUMBER}
_STOP = Key("string array", "")
_REASONING_MODEL = re.compile(r"o\d|gpt-([5-9]|\d\d)(?!.*-chat)|codex")
CONFIGS = {
    "openai": Keys(
        "the config of an OpenAI model",
        _ACCESS | _TOOLS | _SAMPLING | _PENALTIES
        | dict.fromkeys(("apiHost", "organization", "reasoning_effort", "verbosity"), _TEXT)
        | dict.fromkeys(("service_tier", "user", "instructions"), _TEXT)
        | dict.fromkeys(("max_tokens", "max_completion_tokens", "max_output_tokens"), _COUNT)
        | dict.fromkeys(("response_format", "passthrough", "reasoning", "metadata"), _DATA)
        | {"seed": _COUNT, "stop": _STOP, "parallel_tool_calls": _FLAG, "store": _FLAG},
        "functions function_call functionToolCallbacks cost inputCost outputCost showThinking "
        "mcp maxRetries modalities audio apiKeyRequired",
    ),
    "anthropic": Keys(
        "the config of an Anthropic model",
        _ACCESS | _TOOLS | _SAMPLING
        | dict.fromkeys(("thinking", "output_format", "extra_body"), _DATA)
        | {"max_tokens": _COUNT, "top_k": _COUNT, "stop_sequences": _LIST, "beta": _LIST},
        "cost showThinking mcp stream",
    ),
    "ollama": Keys(
        "the config of an Ollama model",
        _ACCESS | _SAMPLING
        | dict.fromkeys(("num_predict", "num_ctx", "top_k", "seed", "repeat_last_n"), _COUNT)
        | {"repeat_penalty": _NUMBER, "stop": _LIST, "tools": _LIST, "think": _FLAG}
        | {"format": Key("string object", ""), "keep_alive": Key("string integer", "", low=-1)},
        "passthrough",
    ),
}  # fmt: skip
EMBEDDING_CONFIG = Keys("the config of an embedding model", _ACCESS | {"dimensions": _COUNT})
_KINDS = {
    "openai": ("chat responses", "completion assistant image realtime moderation agents audio"),
    "anthropic": ("messages", "completion claude-agent-sdk claude-code"),
    "ollama": ("chat completion", ""),
}
_ALIASES = {"google": "google_genai", "vertex": "google_vertexai", "mistral": "mistralai"}
_ALIASES |= {"azure": "azure_openai", "azureopenai": "azure_openai", "togetherai": "together"}
_GENERIC = {"apiKey": "api_key", "apiBaseUrl": "base_url"}


@dataclass
class Model:
    """What `init_chat_model` or `init_embeddings` is given, and the tools to bind."""

    vendor: str | None
    name: str
    arguments: dict[str, Any] = field(default_factory=dict)
    tools: dict[str, Any] = field(default_factory=dict)
    missing_key: str | None = None


def describe_model(id: str, config: dict[str, Any], place: Place) -> Model:
    vendor, _, name = id.partition(":")
    if not name:
        return Model(None, id, renamed(config, _GENERIC))
    vendor = _ALIASES.get(vendor, vendor)
    kinds, lacking = _KINDS.get(vendor, ("chat", ""))
    kind, _, rest = name.partition(":")
    if kind in lacking.split():
        raise place.lacks(f"the provider {vendor}:{kind}")
    model = Model(vendor, rest if kind in kinds.split() else name)
    if not model.name:
        raise place.error(f"name the model, as in {id.rstrip(':')}:MODEL")
    left_out = {key for key, value in config.items() if value is None}
    config = (
        CONFIGS[vendor].check(config, place.at("config")) if vendor in CONFIGS else dict(config)
    )
    model.tools = {key: config.pop(key) for key in _TOOLS if key in config}
    if "tool_choice" in model.tools and "tools" not in model.tools:
        raise place.at("config", "tool_choice").error("tool_choice needs tools")
    if vendor not in CONFIGS:
        model.arguments = renamed(config, _GENERIC)
        return model
    connect(model, config)
    reasons = _REASONING_MODEL.match(model.name) or "thinking" in config
    if not reasons and "temperature" not in left_out:
        config.setdefault("temperature", 0)
    if vendor == "openai":
        model.arguments |= _openai(config, responses=kind == "responses")
    elif vendor == "anthropic":
        model.arguments |= _anthropic(config)
    else:
        model.arguments |= renamed(config, {"think": "reasoning"})
    return model


def renamed(config: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    return {names.get(key, key): value for key, value in config.items()}


def connect(model: Model, config: dict[str, Any]) -> None:
    """Move the address, the key and the headers from `config` to the model's arguments."""
    prefix = str(model.vendor).upper()
    host = config.pop("apiHost", None)
    url = config.pop("apiBaseUrl", None) or (host and f"https://{host}/v1")
    url = url or os.getenv(f"{prefix}_BASE_URL") or os.getenv(f"{prefix}_API_BASE_URL")
    variable = config.pop("apiKeyEnvar", f"{prefix}_API_KEY")
    key = config.pop("apiKey", None) or os.getenv(variable)
    headers = config.pop("headers", {})
    model.arguments |= {"base_url": url} if url else {}
    if model.vendor == "ollama":
        headers = headers | ({"Authorization": f"Bearer {key}"} if key else {})
        model.arguments["client_kwargs"] = {"headers": headers}
        return
    # A server of one's own often needs no key, but the SDK always does. Back-off is ours.
    model.arguments |= {"api_key": key or NO_KEY, "default_headers": headers, "max_retries": 0}
    if not key and not url:
        model.missing_key = variable


def _openai(config: dict[str, Any], responses: bool) -> dict[str, Any]:
    """Settings go into the body as written, since LangChain would rename or parse some."""
    organization = config.pop("organization", None)
    body = config.pop("passthrough", {}) | config
    if responses:
        body = renamed(
            body, dict.fromkeys(("max_tokens", "max_completion_tokens"), "max_output_tokens")
        )
        if shape := body.pop("response_format", None):
            flat = {key: value for key, value in shape.items() if key != "json_schema"}
            body["text"] = {"format": flat | shape.get("json_schema", {})}
        if verbosity := body.pop("verbosity", None):
            body.setdefault("text", {})["verbosity"] = verbosity
        if effort := body.pop("reasoning_effort", None):
            body["reasoning"] = body.get("reasoning", {}) | {"effort": effort}
    named = {"organization": organization} if organization else {}
    return {"extra_body": body, "use_responses_api": responses, **named}


def _anthropic(config: dict[str, Any]) -> dict[str, Any]:
    arguments = {"max_tokens": 2048 if "thinking" in config else 1024}
    if shape := config.pop("output_format", None):
        config["output_config"] = {"format": shape}
    if extra := config.pop("extra_body", None):
        config["model_kwargs"] = {"extra_body": extra}
    return arguments | renamed(config, {"beta": "betas"})
