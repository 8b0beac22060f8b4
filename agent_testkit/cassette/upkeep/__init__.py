"""The work of `agent-testkit cassette`: import, show and check."""
