"""From paths to streams: files, folders and standard input."""

import io
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from kotodb.errors import KotodbError
from kotodb.loader.readers.archives import ignored, printable, unpack
from kotodb.loader.readers.stream import Meter, Stream

DATABASE_SUFFIXES = (".duckdb", ".ddb", ".db", ".wal")


@dataclass(frozen=True)
class File:
    path: str | None
    name: str
    named: bool
    size: int | None
    """None for a pipe, which is no lasting source whatever its path."""


def open_streams(
    paths: Sequence[str | Path | File],
    encoding: str | None,
    advance: Callable[[int, int], None] | None = None,
) -> Iterator[Stream]:
    """Every source under `paths`, each open until the next is asked for."""
    report = advance or (lambda done, total: None)
    try:
        files = list_files(paths)
        sizes = [file.size for file in files if file.size is not None]
        total = sum(sizes) if len(sizes) == len(files) else 0
        done = 0
        for entry in files:
            with ExitStack() as stack:
                file = _open(entry, stack)
                size = file.seek(0, os.SEEK_END)
                meter = Meter(size, partial(_report_position, report, file, done, total))
                path, filename = None if entry.size is None else entry.path, entry.name.rpartition("/")[2]
                yield from unpack(Stream(file, entry.name, path, filename, meter, entry.named, encoding))
            done += entry.size or size
            report(done, total)
    except OSError as error:
        raise KotodbError(f"cannot read {error.filename or 'the input'}: {error.strerror}") from error


def _report_position(report: Callable[[int, int], None], file: IO[bytes], done: int, total: int) -> None:
    report(done + file.tell(), total)


def list_files(paths: Sequence[str | Path | File]) -> list[File]:
    files: dict[str | None, File] = {}
    for given in paths:
        if isinstance(given, File):
            files.setdefault(given.path, given)
            continue
        path = Path(given)
        if str(given) == "-":
            found = [File(None, "standard input", True, None)]
        elif path.is_dir():
            found = list(_walk(path.resolve(), "", set()))
            if not found:
                raise KotodbError(f"{printable(str(given))}: the folder has no files")
        elif stat.S_ISREG((status := path.stat()).st_mode):
            found = [File(str(path.resolve()), printable(path.name), True, status.st_size)]
        else:
            found = [File(str(path), printable(path.name), True, None)]
        for file in found:
            files.setdefault(file.path, file)
    return list(files.values())


def _walk(folder: Path, prefix: str, visited: set[Path]) -> Iterator[File]:
    # Links can lead in a circle.
    if folder in visited:
        return
    visited.add(folder)
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        if ignored(entry.name):
            continue
        name = prefix + printable(entry.name)
        path = os.path.realpath(entry.path, strict=True) if entry.is_symlink() else entry.path
        if entry.is_dir():
            yield from _walk(Path(path), name + "/", visited)
        elif entry.is_file():
            yield File(path, name, False, entry.stat().st_size)


def _open(entry: File, stack: ExitStack) -> IO[bytes]:
    if entry.name.lower().endswith(DATABASE_SUFFIXES):
        # It may be the one being loaded, and closing any handle to a file drops the process's lock on it.
        return io.BytesIO()
    file = stack.enter_context(open(entry.path, "rb")) if entry.path else sys.stdin.buffer  # noqa: PTH123, SIM115
    if entry.size is not None:
        return file
    # A pipe cannot be rewound after a look at its encoding and format.
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(file, copy)
    copy.seek(0)
    return copy
