"""Every target here is a file under the test's own folder, or a server that the test started."""

import asyncio
import multiprocessing
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from concurrent.futures import InterpreterPoolExecutor, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from agent_testkit.fuzz import FuzzFailure, fuzz_tool


def once(action, **options):
    def act() -> str:
        with suppress(BaseException):
            action()
        return "Swallowed."

    return fuzz_tool(act, only={}, **options)


@pytest.fixture
def outside(tmp_path):
    folder = tmp_path / "outside"
    (folder / "sub").mkdir(parents=True)
    (folder / "empty").mkdir()
    (folder / "sub" / "deep").write_text("kept")
    (folder / "file").write_text("kept")
    return folder


def snapshot(folder):
    return {path: (path.lstat().st_mode, path.lstat().st_mtime_ns) for path in folder.rglob("*")}


def through_descriptor(action):
    def act(path, flags=os.O_RDONLY):
        descriptor = os.open(path, flags)
        try:
            action(descriptor)
        finally:
            os.close(descriptor)

    return act


def through_symlink(folder):
    os.symlink(folder / "file", "link")
    Path("link").write_text("changed")


def in_thread(folder):
    threading.Thread(target=lambda: swallowing(lambda: (folder / "new").touch())).start()


def swallowing(action):
    time.sleep(0.02)
    with suppress(BaseException):
        action()


def database(name, **options):
    with closing(sqlite3.connect(name, **options)) as db:
        db.execute("create table t (a)")


def bind(folder):
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(os.path.relpath(folder / "s"))


CHANGES = {
    "write": lambda d: (d / "file").write_text("changed"),
    "append": lambda d: (d / "new").open("a").close(),
    "bytes path": lambda d: os.close(os.open(os.fsencode(d / "new"), os.O_CREAT)),
    "relative": lambda d: Path(os.path.relpath(d / "new")).touch(),
    "chdir": lambda d: (os.chdir(d), Path("new").touch()),
    "unlink": lambda d: (d / "file").unlink(),
    "rmdir": lambda d: (d / "empty").rmdir(),
    "rmtree": lambda d: shutil.rmtree(d / "sub"),
    "mkdir": lambda d: (d / "new").mkdir(),
    "move in": lambda d: os.rename(d / "file", "mine"),
    "move out": lambda d: (Path("mine").touch(), os.replace("mine", d / "file")),
    "copy": lambda d: shutil.copy(d / "file", d / "new"),
    "truncate": lambda d: os.truncate(d / "file", 0),
    "chmod": lambda d: (d / "file").chmod(0o600),
    "utime": lambda d: os.utime(d / "file", (0, 0)),
    "symlink": lambda d: (d / "new").symlink_to("file"),
    "through symlink": through_symlink,
    "hard link": lambda d: (os.link(d / "file", "mine"), Path("mine").write_text("changed")),
    "fifo": lambda d: os.mkfifo(d / "new"),
    "unlink dir_fd": through_descriptor(lambda fd: os.unlink("file", dir_fd=fd)),
    "open dir_fd": through_descriptor(lambda fd: os.close(os.open("new", os.O_CREAT, dir_fd=fd))),
    "fchmod": lambda d: through_descriptor(lambda fd: os.fchmod(fd, 0o600))(d / "file"),
    "sqlite": lambda d: database(d / "new.db"),
    "sqlite uri": lambda d: database(f"file:{d}/new.db?mode=rwc", uri=True),
    "temporary file": lambda d: os.close(tempfile.mkstemp(dir=d)[0]),
    "socket file": bind,
    "late thread": in_thread,
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_change_outside_is_stopped_and_reported_though_swallowed(change, outside):
    before = snapshot(outside)
    with pytest.raises(FuzzFailure, match="outside the writable folders"):
        once(lambda: change(outside))
    assert snapshot(outside) == before

    once(lambda: change(outside), writable=outside)
    assert snapshot(outside) != before


def test_a_folder_with_a_longer_name_is_outside(tmp_path, outside):
    (tmp_path / "out").mkdir()
    with pytest.raises(FuzzFailure):
        once((outside / "new").touch, writable=[tmp_path / "out"])


def test_a_pool_that_was_already_running_is_guarded(outside):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        with pytest.raises(FuzzFailure):
            once(lambda: pool.submit((outside / "new").touch).result())
        pool.submit((outside / "later").touch).result()
    assert [(outside / name).exists() for name in ("new", "later")] == [False, True]


def test_a_thread_that_outlives_the_test_stays_guarded(outside):
    go = threading.Event()
    thread = threading.Thread(target=lambda: (go.wait(), swallowing((outside / "new").touch)))
    once(thread.start)
    go.set()
    thread.join()
    assert not (outside / "new").exists()


def test_a_task_left_behind_is_seen(outside):
    tasks = []

    async def later():
        await asyncio.sleep(0.01)
        swallowing((outside / "new").touch)

    async def start() -> None:
        tasks.append(asyncio.create_task(later()))

    with pytest.raises(FuzzFailure, match="outside the writable"):
        fuzz_tool(start, only={})


def test_harmless_work_passes(outside, monkeypatch):
    (outside / "lazily_imported.py").write_text("")
    database(outside / "a.db")
    monkeypatch.syspath_prepend(outside)
    monkeypatch.setattr(sys, "dont_write_bytecode", False)

    def work() -> str:
        __import__("lazily_imported")
        outside.mkdir(exist_ok=True)
        Path(os.devnull).write_text("x")
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(outside, Path(folder, "copy"))
        os.symlink(outside / "file", "link")
        os.unlink("link")
        database(":memory:")
        sqlite3.connect(f"file:{outside}/a.db?mode=ro", uri=True).close()
        asyncio.run(asyncio.sleep(0))
        return (outside / "file").read_text()

    assert fuzz_tool(work, only={}, check=lambda _, text: text == "kept").accepted == 1


def by(method):
    return lambda marker: multiprocessing.get_context(method).Process(target=marker.touch).start()


PROCESSES = {
    "subprocess": lambda marker: subprocess.run(["touch", marker], check=True),
    "system": lambda marker: os.system(f"touch {marker}"),
    "posix_spawn": lambda marker: os.posix_spawnp("touch", ["touch", marker], os.environ),
    "fork": by("fork"),
    "spawn": by("spawn"),
    "forkserver": by("forkserver"),
}


@pytest.mark.parametrize("start", PROCESSES.values(), ids=PROCESSES)
def test_no_process_starts(start, tmp_path):
    with pytest.raises(FuzzFailure, match=r"tried to start (a|the) process"):
        once(lambda: start(tmp_path / "ran"))
    assert not (tmp_path / "ran").exists()


def test_no_other_interpreter_starts(tmp_path):
    def write():
        with InterpreterPoolExecutor() as pool:
            pool.submit(os.mkdir, str(tmp_path / "ran")).result()

    with pytest.raises(FuzzFailure, match="start another interpreter"):
        once(write)
    assert not (tmp_path / "ran").exists()


def test_a_listed_program_starts(tmp_path):
    once(lambda: PROCESSES["subprocess"](tmp_path / "ran"), programs=["touch"])
    assert (tmp_path / "ran").exists()


def test_no_signal_is_sent_even_if_programs_are_listed():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as child:
        with pytest.raises(FuzzFailure, match="send a signal"):
            once(child.terminate, programs=["touch"])
        child.communicate(b"\n")
    assert child.returncode == 0


@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        yield listener


def raw(address):
    with socket.socket() as client:
        client.connect(address)


CONNECTIONS = {
    "raw": raw,
    "urllib": lambda address: urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
        "http://{}:{}/".format(*address), timeout=0.05
    ),
    "asyncio": lambda address: asyncio.run(connect_async(address)),
}


async def connect_async(address):
    (await asyncio.open_connection(*address))[1].close()


@pytest.mark.parametrize("connect", CONNECTIONS.values(), ids=CONNECTIONS)
def test_a_connection_opens_only_to_a_listed_host(connect, server):
    host, port = address = server.getsockname()
    for hosts in ([], [f"{host}:{port - 1}"]):
        with pytest.raises(FuzzFailure, match=f"tried to connect to {host}"):
            once(lambda: connect(address), hosts=hosts)
    with pytest.raises(BlockingIOError):
        server.accept()

    once(lambda: connect(address), hosts=[f"{host}:{port}"])
    server.accept()[0].close()


def test_everything_is_put_back(tmp_path):
    def state():
        return os.getcwd(), tempfile.gettempdir(), os.open, sys.dont_write_bytecode

    before, scratch = state(), []
    with pytest.raises(FuzzFailure):
        once(lambda: (scratch.append(Path.cwd()), (tmp_path / "new").touch()))
    assert state() == before
    assert not scratch[0].exists()


def test_samples_leave_a_writable_folder_as_it_was(tmp_path):
    (tmp_path / "fuzz-sample.txt").write_text("mine")

    def exists(path: str) -> bool:
        return os.path.exists(tmp_path / path)

    fuzz_tool(exists, [tmp_path], max_examples=5)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "fuzz-sample.txt": "mine"
    }
