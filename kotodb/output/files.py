"""Writing the files that the user names."""

import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kotodb.errors import KotodbError


@contextmanager
def replacing(target: str | Path, corpus: Path) -> Iterator[Path]:
    """A path to write to, which takes the target's place at once, and only if all goes well."""
    path = Path(target).expanduser()
    if path.is_dir() or not path.parent.is_dir():
        raise KotodbError(f"cannot write {target}: {'it is a folder' if path.is_dir() else 'no such folder'}")
    if path.exists() and corpus.exists() and path.samefile(corpus):
        raise KotodbError(f"{target} is the database itself; choose another file")
    if path.exists() and not path.is_file():
        yield path  # a pipe or a device
        return
    path = path.resolve()
    draft = path.with_name(f".{uuid.uuid4().hex[:8]}-{path.name}")
    try:
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
