import pytest
from freezegun import freeze_time


@pytest.mark.parametrize(
    ("utc", "offset", "told"),
    [
        ("2024-02-29 09:05:00", 0, "Thursday 2024-02-29 09:05:00"),
        ("2024-12-31 23:30:00", 8, "Wednesday 2025-01-01 07:30:00"),
    ],
    ids=["leap day", "local time"],
)
def test_tells_the_time(tools, utc, offset, told):
    with freeze_time(utc, tz_offset=offset):
        assert tools.get_current_time.invoke({}) == told


def test_reads_the_clock_on_each_call(tools):
    with freeze_time("2024-01-01 10:00:00") as clock:
        tools.get_current_time.invoke({})
        clock.tick(61)
        assert tools.get_current_time.invoke({}).endswith("10:01:01")
