"""The cassette file, and the way into and out of it."""
