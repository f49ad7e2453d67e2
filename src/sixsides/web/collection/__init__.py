"""The Collection page, and the explorer that Study shows."""
