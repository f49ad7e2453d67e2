"""The Study page and its API."""
