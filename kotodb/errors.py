"""The exception for problems that the user can fix."""


class KotodbError(Exception):
    """Its message is one line that names the cause and, where there is one, the fix."""
