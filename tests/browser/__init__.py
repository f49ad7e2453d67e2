"""A package, so that one browser serves all of these tests and is gone before any others."""
