"""Japanese corpus statistics that live in a database."""

from pathlib import Path
from typing import TYPE_CHECKING

from kotodb.errors import KotodbError

if TYPE_CHECKING:
    from kotodb.corpus import Corpus

__all__ = ["KotodbError", "open"]


def open(
    path: str | Path,
    *,
    create: bool = False,
    jobs: int | None = None,
    memory: str | None = None,
    progress: bool = False,
) -> "Corpus":
    """Opens a corpus. Close it, or use `with`: until then no other process can write to the file.

    A missing file is an error unless `create` is set; the first `load` then makes it.
    """
    from kotodb.corpus import Corpus  # DuckDB is slow to import, and `--help` and the workers do without

    return Corpus(path, create=create, jobs=jobs, memory=memory, progress=progress)
