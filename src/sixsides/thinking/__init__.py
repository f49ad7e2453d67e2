"""The search and the solver as one, and the owner of their loading."""
