"""The Play page and its API."""
