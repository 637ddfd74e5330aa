"""From paths to streams: folders, standard input, compression and archives."""

import importlib
import os
import re
import shutil
import sys
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import IO

from kotodb.errors import KotodbError
from kotodb.loader.readers import limits
from kotodb.loader.readers.stream import CHUNK, SAMPLE, Meter, Stream

_COMPRESSIONS = {
    re.compile(rb"\x1f\x8b"): "gzip",
    re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)"): "bz2",
    re.compile(rb"\xfd7zXZ\0"): "lzma",
    re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"): (
        "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    ),
}
_COMPRESSED_SUFFIX = re.compile(r"\.(gz|gzip|bz2|xz|zst|zstd)$", re.IGNORECASE)
# Office and e-book files are zip archives too, and their parts are not documents.
_PACKAGE_PARTS = {"[Content_Types].xml", "mimetype"}


@dataclass(frozen=True)
class _File:
    path: str | None
    name: str
    named: bool
    size: int


def open_streams(
    paths: Sequence[str | Path], encoding: str | None, advance: Callable[[int, int], None] | None = None
) -> Iterator[Stream]:
    """Every source under `paths`, each open until the next is asked for."""
    report = advance or (lambda done, total: None)
    try:
        files = _list_files(paths)
        total = sum(file.size for file in files) if all(file.path for file in files) else 0
        done = 0
        for entry in files:
            with ExitStack() as stack:
                file = _open(entry, stack)
                size = os.fstat(file.fileno()).st_size
                meter = Meter(size, partial(_report_position, report, file, done, total))
                filename = Path(entry.name).name
                yield from _unpack(
                    Stream(file, entry.name, entry.path, filename, meter, entry.named, encoding)
                )
            done += size
            report(done, total)
    except OSError as error:
        raise KotodbError(f"cannot read {error.filename or 'the input'}: {error.strerror}") from error


def _report_position(report: Callable[[int, int], None], file: IO[bytes], done: int, total: int) -> None:
    report(done + file.tell(), total)


def _ignored(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def printable(name: str) -> str:
    """A file name whose bytes are not UTF-8 arrives with surrogates, which a database cannot hold."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def _list_files(paths: Sequence[str | Path]) -> list[_File]:
    files: dict[str | None, _File] = {}
    for given in paths:
        path = Path(given)
        if str(given) == "-":
            found = [_File(None, "standard input", True, 0)]
        elif path.is_dir():
            found = list(_walk(path.resolve(), "", set()))
            if not found:
                raise KotodbError(f"{printable(str(given))}: the folder has no files")
        else:
            size = path.stat().st_size
            found = [_File(str(path.resolve() if path.is_file() else path), printable(path.name), True, size)]
        for file in found:
            files.setdefault(file.path, file)
    return list(files.values())


def _walk(folder: Path, prefix: str, visited: set[Path]) -> Iterator[_File]:
    # Links can lead in a circle.
    if folder in visited:
        return
    visited.add(folder)
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        if _ignored(entry.name):
            continue
        name = prefix + printable(entry.name)
        path = os.path.realpath(entry.path, strict=True) if entry.is_symlink() else entry.path
        if entry.is_dir():
            yield from _walk(Path(path), name + "/", visited)
        elif entry.is_file():
            yield _File(path, name, False, entry.stat().st_size)


def _open(entry: _File, stack: ExitStack) -> IO[bytes]:
    file = stack.enter_context(open(entry.path, "rb")) if entry.path else sys.stdin.buffer  # noqa: PTH123, SIM115
    if entry.path and file.seekable():
        return file
    # A pipe cannot be rewound after a look at its encoding and format.
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(file, copy)
    copy.seek(0)
    return copy


def _unpack(stream: Stream) -> Iterator[Stream]:
    if stream.layers > limits.MAX_LAYERS:
        raise stream.error(f"packed deeper than the limit of {limits.MAX_LAYERS} layers; unpack it first")
    head = stream.head
    if stream.layers and len(head) == CHUNK and len(zlib.compress(head[-SAMPLE:], 1)) * 30 < SAMPLE:
        # As repetitive as a bomb: measuring it is far quicker than parsing it up to the limit.
        for _ in stream.chunks():
            pass
    if module := next((module for magic, module in _COMPRESSIONS.items() if magic.match(head)), None):
        stream.file.seek(0)
        with importlib.import_module(module).open(stream.file) as file:
            yield from _unpack(_inner(stream, file, filename=_COMPRESSED_SUFFIX.sub("", stream.filename)))
    elif head.startswith((b"PK\3\4", b"PK\5\6")):
        yield from _zip_members(stream)
    elif head[257:263] in (b"ustar\0", b"ustar "):
        yield from _tar_members(stream)
    elif not head and _COMPRESSED_SUFFIX.search(stream.filename):
        raise stream.error("empty, so it was cut short; get it again")
    else:
        yield stream


def _inner(outer: Stream, file: IO[bytes], filename: str) -> Stream:
    return replace(outer, file=file, filename=filename, layers=outer.layers + 1, _measured=0)


def _members(archive: Stream, members: list[tuple[str, Callable[[], IO[bytes] | None]]]) -> Iterator[Stream]:
    openers = {}
    for name, opener in members:
        parts = [
            part for part in printable(name).replace("\\", "/").split("/") if part not in ("", ".", "..")
        ]
        if not any(map(_ignored, parts)):
            if "/".join(parts) in openers:
                raise archive.error(f"holds two files named {name!r}; unpack it and load the right one")
            openers["/".join(parts)] = opener
    if not openers:
        raise archive.error("the archive has no files")
    for name in sorted(openers, key=lambda name: name.split("/")):
        with archive.parsing():
            file = openers[name]()
        assert file is not None
        with file:
            member = _inner(archive, file, name.rpartition("/")[2])
            member.name, member.named = f"{archive.name}/{name}", False
            member.path = archive.path and f"{archive.path}/{name}"
            yield from _unpack(member)


def _zip_name(info: zipfile.ZipInfo) -> str:
    """Without the UTF-8 flag Python assumes CP437, but macOS writes UTF-8 and Japanese Windows CP932."""
    if not info.flag_bits & 0x800:
        for encoding in ("utf-8", "cp932"):
            with suppress(UnicodeError):
                return info.orig_filename.encode("cp437").decode(encoding)
    return info.filename


def _zip_members(stream: Stream) -> Iterator[Stream]:
    with stream.random_access() as file:
        with stream.parsing():
            archive = zipfile.ZipFile(file)
        infos = [info for info in archive.infolist() if not info.is_dir()]
        limits.check_expansion(sum(info.file_size for info in infos), stream.meter.stored, stream.name)
        if _PACKAGE_PARTS.intersection(archive.namelist()):
            yield stream
        elif any(info.flag_bits & 1 for info in infos):
            raise stream.error("protected by a password; unpack it first")
        else:
            yield from _members(stream, [(_zip_name(info), partial(archive.open, info)) for info in infos])


def _tar_members(stream: Stream) -> Iterator[Stream]:
    with stream.random_access() as file:
        with stream.parsing():
            archive = tarfile.TarFile(fileobj=file)
            infos = [info for info in archive if info.isfile()]
            # tarfile takes a cut between two members for the end.
            file.seek(archive.offset)
            if file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                raise EOFError("no end-of-archive mark")
        yield from _members(stream, [(info.name, partial(archive.extractfile, info)) for info in infos])
