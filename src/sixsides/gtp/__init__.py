"""The Go Text Protocol, as HexGui and other Hex programs speak it."""
