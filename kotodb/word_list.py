"""The ranked list of words."""

from collections.abc import Sequence

from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.result import Result

ORDERS = ("cf", "df")


def words(
    db: Database,
    *,
    pos: Sequence[str] = (),
    word_class: str | None = None,
    sort: str = "cf",
    top: int | None = None,
    include_all: bool = False,
) -> Result:
    """Words by frequency. Stop words and symbols are left out unless asked for."""
    if sort not in ORDERS:
        raise KotodbError(f"cannot sort by {sort}; choose from {', '.join(ORDERS)}")
    result = db.query(
        "corpus/ranked_words",
        pos=list(pos),
        word_class=word_class,
        sort=sort,
        top=top,
        include_all=include_all,
    )
    left_out = "Stop words" if pos or word_class else "Stop words and symbols"
    return result.noting(None if include_all else f"{left_out} are left out; --all shows them.")
