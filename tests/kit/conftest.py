import pytest

from tests.kit.stub import Stub


@pytest.fixture
def stub():
    with Stub() as server:
        yield server
