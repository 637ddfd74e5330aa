"""Checks of the options that a user gives."""

import re
from collections.abc import Collection

from kotodb.errors import KotodbError


def require_positive(**options: int | None) -> None:
    for name, value in options.items():
        if value is not None and value < 1:
            raise KotodbError(f"--{name.replace('_', '-')} must be at least 1")


def one_of(choices: Collection[str], typed: str, kind: str) -> str:
    """The choice that was meant, in any case and with any separators: logDice is log_dice."""

    def folded(name: str) -> str:
        return re.sub(r"[-_\s]", "", name).lower()

    for choice in choices:
        if folded(choice) == folded(typed):
            return choice
    raise KotodbError(f"there is no {kind} {typed}; choose from {', '.join(choices)}")
