"""Limits far above real use, which keep the time and memory spent on a hostile file small."""

from kotodb.errors import KotodbError

# 50 MB of Japanese is 100 million characters once JSON has escaped it.
MAX_CHARACTERS = 120_000_000
MAX_NESTING = 100
MAX_LAYERS = 4
MAX_COLUMNS = 2_000
MAX_CELLS = 50_000_000
MAX_EXPANSION = 100
FREE_EXPANSION = 128 * 2**20
TOO_DEEP = f"nested deeper than the limit of {MAX_NESTING} levels"


def check_length(characters: int, place: str, what: str = "a document") -> None:
    if characters > MAX_CHARACTERS:
        raise KotodbError(f"{place}: {what} is over the limit of {MAX_CHARACTERS:,} characters; split it")


def check_columns(columns: int, place: str) -> None:
    if columns > MAX_COLUMNS:
        raise KotodbError(f"{place}: over the limit of {MAX_COLUMNS:,} columns")


def check_expansion(expanded: int, stored: int, name: str) -> None:
    if expanded > max(FREE_EXPANSION, MAX_EXPANSION * stored):
        raise KotodbError(
            f"{name}: expands past the limit of {MAX_EXPANSION} times its size, like a compression bomb; "
            "if it is sound, load it uncompressed"
        )
