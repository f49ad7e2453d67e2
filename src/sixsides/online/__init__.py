"""Games between people who are apart: their rules, clocks and ratings, and how they are stored."""
