"""pyarrow imports pandas wherever it is installed, which adds 0.3 s to a process that has no use for it."""

import sys


class _Refusal:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def hide_pandas() -> None:
    """Only for kotodb's own processes, never for a program that uses the library."""
    sys.meta_path.insert(0, _Refusal())
