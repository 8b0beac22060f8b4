"""Run a user's JavaScript on QuickJS: a fresh engine each time, with no files and no network."""

import json
import re
import time
from functools import lru_cache
from pathlib import Path
from typing import Any

from agent_testkit.evals.checks import values
from agent_testkit.evals.checks.scripts import LACKING_CONTEXT, Function
from agent_testkit.evals.checks.terms import BadCheck, CheckError, as_text
from agent_testkit.extras import MissingExtra, require

SECONDS = 5.0
MEGABYTES = 256

_GLOBALS = """
var module = {exports: {}}, exports = module.exports;
var console = new Proxy({}, {get: () => () => {}});
function require(name) {
  throw new Error(`require('${name}') needs Node, whose modules agent-testkit lacks`);
}
"""
_CALL = """
(run, lacking, input) => {
  const [output, context] = JSON.parse(input);
  for (const key of JSON.parse(lacking)) {
    Object.defineProperty(context, key, {get() {
      throw new Error(`context.${key} is a promptfoo feature that agent-testkit lacks`);
    }});
  }
  const keep = (key, item) => typeof item == "number" && !isFinite(item) ? String(item) : item;
  (async () => JSON.stringify({returned: await run(output, context)}, keep))().then(
    (answer) => { globalThis.__answer = answer; },
    (error) => { globalThis.__answer = JSON.stringify({thrown: String(error)}); },
  );
}
"""


def _engine() -> Any:
    try:
        engine = require("quickjs", "js").Context()
    except MissingExtra as error:
        raise BadCheck(f"JavaScript needs an engine. {error}") from None
    engine.set_time_limit(SECONDS)
    engine.set_memory_limit(MEGABYTES << 20)
    engine.eval(_GLOBALS)
    return engine


def _explain(error: object) -> str:
    message = str(error).partition("\n    at ")[0].strip()
    return {
        "InternalError: interrupted": f"The JavaScript ran for over {SECONDS:g} s",
        "InternalError: out of memory": f"The JavaScript used over {MEGABYTES} MB",
    }.get(message, message)


@lru_cache(maxsize=1024)
def from_code(code: str) -> Function:
    """An expression, statements that end in one, or the body of a function."""
    engine = _engine()
    from quickjs import JSException

    expression = f"async (output, context) => ({code}\n)"
    statements = f"(output, context) => eval({json.dumps(code)})"
    body = f"async (output, context) => {{{code}\n}}"
    forms = [(expression, expression), (code, statements), (body, body)]
    if code.rstrip("; \n").endswith("}"):
        del forms[1]  # The last value in a loop or a branch is not meant as the result.
    for tried, source in forms:
        try:
            engine.compile(tried)
        except JSException as error:
            fault = _explain(error)
        else:
            return _function(source)
    raise BadCheck(f"Bad JavaScript: {fault}")


def from_file(path: Path, name: str | None) -> Function:
    return _from_module(values.read(path), name, path.name)


@lru_cache(maxsize=256)
def _from_module(code: str, name: str | None, filename: str) -> Function:
    """A CommonJS or ES module that imports nothing."""
    if re.search(r"""(?m)^import\b.*["'{]""", code):
        raise BadCheck(f"{filename} imports a module, which agent-testkit lacks", lacking=True)
    code = re.sub(r"(?m)^export default\b", "module.exports.default =", code)
    code = re.sub(r"(?m)^export (?=async|function|const|let|var)", "", code)
    exported = "module.exports.default ?? module.exports"
    if name:
        exported = f"module.exports.{name} ?? (typeof {name} == 'function' && {name})"
    source = f"(() => {{{code}\n;return {exported};}})()"
    engine = _engine()
    from quickjs import JSException

    try:
        is_function = engine.eval(f"typeof {source} == 'function'")
    except JSException as error:
        raise BadCheck(f"{filename}: {_explain(error)}") from None
    if not is_function:
        raise BadCheck(f"{filename} exports no function{f' named {name}' if name else ''}")
    return _function(source)


def _function(source: str) -> Function:
    from quickjs import JSException

    async def call(output: Any, context: dict[str, Any]) -> Any:
        engine = _engine()
        deadline = time.monotonic() + SECONDS
        try:
            arguments = json.dumps(LACKING_CONTEXT), as_text([output, context])
            engine.eval(_CALL)(engine.eval(source), *arguments)
            while engine.execute_pending_job():
                if time.monotonic() > deadline:
                    raise JSException("InternalError: interrupted")
        except JSException as error:
            raise CheckError(_explain(error)) from None
        answer = json.loads(engine.get("__answer") or '{"thrown": "A promise never settled"}')
        if "thrown" in answer:
            raise CheckError(_explain(answer["thrown"]))
        return answer.get("returned")

    return call
