"""Convert cassettes of vcrpy and cassetter into ours. The source is never changed."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Literal

from agent_testkit.cassette.errors import CassetteFileError
from agent_testkit.cassette.intercept import side_traffic
from agent_testkit.cassette.storage import store, writing
from agent_testkit.cassette.storage.schema import VERSION, Document
from agent_testkit.cassette.traffic.exchange import Exchange
from agent_testkit.cassette.traffic.reading import RequestReader
from agent_testkit.cassette.upkeep import dialects, foreign_files
from agent_testkit.cassette.upkeep.folders import files_in
from agent_testkit.cassette.values.binding import Changing
from agent_testkit.cassette.values.secrets import Secrets
from agent_testkit.settings import Project, Settings

_TMP_PATH = (
    r"(?:/private)?(?:/tmp|/var/folders/[\w+]+/[\w+]+/T)"
    r"/pytest-of-[^/\s]+/pytest-\d+(?:/popen-gw\d+)?/[\w-]+"
)
_OTHER_PROTOCOLS = {"grpc_interactions": "gRPC", "ws_interactions": "WebSocket"}


@dataclass(frozen=True)
class Outcome:
    """What became of one file, and the line that says so."""

    kind: Literal["imported", "already there", "skipped", "failed"]
    message: str


def import_all(
    source: Path, destination: Path, project: Project, file_name: Callable[[str], str]
) -> Iterator[Outcome]:
    """Convert a file or a folder. `file_name` gives the name of a test's cassette."""
    whole_folder, to_file = source.is_dir(), destination.suffix in (".yaml", ".yml")
    if destination.is_file() if whole_folder else destination.is_file() and not to_file:
        raise ValueError(f"{destination} is a file. Name a folder to import into.")
    for path in list(files_in(source, foreign_files.SUFFIXES)):
        target = destination
        if whole_folder or not to_file:
            below = path.relative_to(source if whole_folder else source.parent)
            target = destination / _place(path, below, project, file_name)
        try:
            yield _import_file(path, target, project.settings)
        except foreign_files.NotACassette as error:
            yield Outcome("skipped" if whole_folder else "failed", str(error))
        except CassetteFileError as error:
            yield Outcome("failed", str(error))
        except RecursionError:
            yield Outcome("failed", f"{path}: cannot be read: a body is nested too deeply.")
        except (ValueError, OSError) as error:
            yield Outcome("failed", f"{path}: cannot be imported: {error}.")


def _place(path: Path, below: Path, project: Project, file_name: Callable[[str], str]) -> Path:
    """pytest-recording keeps a test's cassette in `cassettes/<module>/`, beside the module."""
    name = re.sub(r"(?i)\.(ya?ml|json|toml)(\.gz)?$", "", path.name)
    folder = Path(os.path.abspath(path)).parent
    module = folder.parent.parent / f"{folder.name}.py"
    if folder.parent.name == "cassettes" and module.is_file():  # noqa: SIM102
        if module.is_relative_to(project.root):
            return module.relative_to(project.root).with_suffix("") / f"{file_name(name)}.yaml"
    return below.with_name(f"{name}.yaml")


def _import_file(path: Path, target: Path, settings: Settings) -> Outcome:
    if store.is_ours(path):
        raise foreign_files.NotACassette(f"{path}: this is an agent-testkit cassette already.")
    document, left_out = convert(path, settings)
    note = f" Left out: {', '.join(left_out)}." if left_out else ""
    if not document.calls:
        return Outcome("skipped", f"{path}: there is no call to import.{note}")
    if os.path.lexists(target):
        if store.is_ours(target) and store.is_same(store.load(target).calls, document.calls):
            return Outcome("already there", f"{path} is already in {target}.")
        raise CassetteFileError(f"{path}: not imported, since {target} exists and differs.")
    store.save(target, document)
    count = len(document.calls)
    return Outcome("imported", f"{path} -> {target}: {count} call{'s' * (count != 1)}.{note}")


def convert(path: Path, settings: Settings) -> tuple[Document, list[str]]:
    """The cassette, scrubbed like any recording, and what it has no place for."""
    data = foreign_files.load(path)
    changing = Changing(Secrets(settings.secret_patterns), None, settings.bind_patterns, _TMP_PATH)
    reader = RequestReader(changing)
    left_out = [f"{name} traffic" for key, name in _OTHER_PROTOCOLS.items() if data.get(key)]
    exchanges, days = [], []
    for number, call in enumerate(dialects.calls_in(data), 1):
        request = reader.read(call.method, call.url, call.headers, call.body)
        if kind := side_traffic.kind_of(call.url, call.headers):
            left_out.append(f"call {number} ({kind})")
            continue
        exchanges.append(Exchange(request, call.reply, call.seconds))
        exchanges[-1].measure()
        days += [call.day] if call.day else []
    recorded = min(days, default=date.fromtimestamp(path.stat().st_mtime))
    calls = writing.entries(exchanges, changing)
    return Document(cassette=VERSION, recorded=recorded, calls=calls), left_out
