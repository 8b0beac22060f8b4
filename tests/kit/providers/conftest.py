import socket

import pytest
from typer.testing import CliRunner

from agent_testkit.cassette.traffic.hosts import is_local
from agent_testkit.cli import build


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """No SDK may look for credentials or reach past this machine, even while recording."""
    look_up, connect = socket.getaddrinfo, socket.socket.connect

    def checked_look_up(host, *args, **options):
        if not is_local(host or ""):
            pytest.fail(f"a look-up of {host}")
        return look_up(host, *args, **options)

    def checked_connect(self, address):
        if isinstance(address, tuple) and not is_local(address[0]):
            pytest.fail(f"a connection to {address}")
        return connect(self, address)

    monkeypatch.setattr(socket, "getaddrinfo", checked_look_up)
    monkeypatch.setattr(socket.socket, "connect", checked_connect)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def shut_sockets(monkeypatch):
    """Call it, and from then on even loopback is out of reach."""

    def shut():
        monkeypatch.setattr(socket, "getaddrinfo", lambda *a, **k: pytest.fail("a look-up"))
        monkeypatch.setattr(socket.socket, "connect", lambda *a: pytest.fail("a connection"))

    return shut


@pytest.fixture
def path(tmp_path):
    return tmp_path / "cassette.yaml"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """`agent-testkit cassette ...`, in a project of its own."""
    (tmp_path / "pyproject.toml").write_text("")
    monkeypatch.chdir(tmp_path)
    app = build()
    return lambda *words: CliRunner().invoke(
        app, ["cassette", *map(str, words)], catch_exceptions=False
    )
