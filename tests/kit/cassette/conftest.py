import pytest

from tests.kit.cassette.tape import Tape, echo


@pytest.fixture
def tape(stub, tmp_path):
    stub.respond = echo
    return Tape(stub, tmp_path / "tape.yaml")
