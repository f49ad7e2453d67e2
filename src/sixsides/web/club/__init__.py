"""Clubs: the members', the organisers' and the tournaments' requests, and their pages."""
