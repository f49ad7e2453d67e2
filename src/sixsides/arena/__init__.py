"""Matches between players, other programs included."""
