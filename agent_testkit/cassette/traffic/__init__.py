"""Requests and replies, whatever client sent them."""
