"""One module for each command, named after it.

Each offers `command`: a function, or a Typer app for a group. It imports engines and servers
inside that function, so that `--help` stays quick.
"""
