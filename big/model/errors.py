"""The error that a user can fix."""


class BadInput(ValueError):
    """Its message is one line that names the cause and the fix."""
