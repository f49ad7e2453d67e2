"""Games to and from text, a module for each format."""
