"""Reading and writing that cannot leave one folder."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from langchain_core.tools import ToolException

MEGABYTE = 1024 * 1024
MAX_PATH_LENGTH = 1000
SYSTEM_FOLDERS = [
    Path(folder).resolve()
    for folder in ("/bin", "/boot", "/dev", "/etc", "/proc", "/sbin", "/sys", "/usr")
]


class Workspace:
    """A folder. Whatever goes wrong in it is a `ToolException` that a model can act on."""

    def __init__(self, root: str | os.PathLike[str]) -> None:
        self.root = Path(root).resolve()
        if not self.root.is_dir():
            raise NotADirectoryError(f"The workspace {root} is not a folder.")

    def read(self, path: str, max_size_mb: float) -> str:
        with self._located(path) as file:
            status = file.stat()
            if not stat.S_ISREG(status.st_mode):
                raise ToolException(f"{path!r} is not a file.")
            if status.st_size > max_size_mb * MEGABYTE:
                raise ToolException(f"{path!r} is larger than {max_size_mb:g} MB.")
            data = file.read_bytes()
            if b"\0" in data:
                raise ToolException(f"{path!r} is a binary file.")
            return data.decode("utf-8-sig")

    def write(self, path: str, content: str) -> None:
        """Write beside the file and swap, so that a reader sees the old text or the new."""
        with self._located(path) as file:
            if file.exists() and not file.is_file():
                raise ToolException(f"{path!r} is not a file.")
            data = content.encode()
            file.parent.mkdir(parents=True, exist_ok=True)
            draft = file.with_name(f".{secrets.token_hex(8)}.tmp")
            try:
                draft.write_bytes(data)
                if file.exists():
                    shutil.copymode(file, draft)
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)

    def names(self, path: str) -> list[str]:
        """A folder's entries in order, each folder with a slash."""
        with self._located(path) as folder, os.scandir(folder) as entries:
            return sorted(
                os.fsencode(entry.name).decode(errors="replace")
                + ("/" if entry.is_dir(follow_symlinks=False) else "")
                for entry in entries
            )

    @contextmanager
    def _located(self, path: str) -> Iterator[Path]:
        if "\0" in path:
            raise ToolException("The path contains a NUL byte.")
        if len(path) > MAX_PATH_LENGTH:
            raise ToolException(f"The path is longer than {MAX_PATH_LENGTH} characters.")
        try:
            yield self._confined(path)
        except FileNotFoundError:
            raise ToolException(f"{path!r} does not exist.") from None
        except OSError as error:
            raise ToolException(f"Cannot use {path!r}: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise ToolException(f"{path!r} is a binary file, or its text is not UTF-8.") from None
        except UnicodeEncodeError:
            raise ToolException("The path or the content is not valid Unicode.") from None

    def _confined(self, path: str) -> Path:
        target = Path(os.path.realpath(self.root / path))
        # At a loop of links, realpath gives up and leaves the links after it unresolved.
        if Path(os.path.realpath(target)) != target or not target.is_relative_to(self.root):
            raise ToolException(f"{path!r} is outside the workspace.")
        for folder in SYSTEM_FOLDERS:
            # A workspace such as /usr/src/app was chosen on purpose; one such as / is too wide.
            if target.is_relative_to(folder) and folder not in self.root.parents:
                raise ToolException(f"{path!r} is in a system folder.")
        return target
