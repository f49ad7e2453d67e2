"""Teaching Master by self-play. Needs the `train` extra."""
