"""What can go wrong with a cassette."""


class CassetteMismatch(BaseException):
    """A request that was not recorded, or a recorded call that was never made.

    It is no `Exception`, so that SDK retries, fallbacks and `except Exception` let it through.
    The cassette remembers it too, and raises it on closing if something swallowed it.
    """


class RecordingStopped(CassetteMismatch):
    """A live call was refused, because of a limit on spending or for want of a key."""


class CassetteFileError(ValueError):
    """A cassette file cannot be read. The message names the file and the line."""
