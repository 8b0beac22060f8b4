"""Catch requests and connections, and find the cassette that they belong to."""
