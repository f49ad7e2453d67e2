"""The root of the errors that a user can cause and mend."""


class SixsidesError(ValueError):
    """Its message names the cause in one line, so every door shows it as it stands."""
