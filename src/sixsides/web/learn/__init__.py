"""The Learn page and its API."""
