"""Labelled positions for other people's models. This needs the `dataset` extra, and no PyTorch."""
