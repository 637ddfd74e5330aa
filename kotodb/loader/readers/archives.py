"""The files inside compressed files, zip archives and tar archives."""

import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import IO

from kotodb.loader.readers import limits
from kotodb.loader.readers.decompress import decompressed
from kotodb.loader.readers.stream import CHUNK, SAMPLE, Stream

_COMPRESSED_SUFFIX = re.compile(r"\.(gz|gzip|bz2|xz|zst|zstd|zip|tgz)$", re.IGNORECASE)
# Office and e-book files are zip archives too, and their parts are not documents.
_PACKAGE_PARTS = {"[Content_Types].xml", "mimetype"}


def ignored(name: str) -> bool:
    return name.startswith((".", "~$")) or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def printable(name: str) -> str:
    """A file name whose bytes are not UTF-8 arrives with surrogates, which a database cannot hold."""
    return name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def unpack(stream: Stream) -> Iterator[Stream]:
    if stream.layers > limits.MAX_LAYERS:
        raise stream.error(f"packed deeper than the limit of {limits.MAX_LAYERS} layers; unpack it first")
    head = stream.head
    if stream.layers and len(head) == CHUNK and len(zlib.compress(head[-SAMPLE:], 1)) * 30 < SAMPLE:
        # As repetitive as a bomb: measuring it is far quicker than parsing it up to the limit.
        for _ in stream.chunks():
            pass
    if file := decompressed(stream.file, head):
        with file:
            yield from unpack(_inner(stream, file, filename=_COMPRESSED_SUFFIX.sub("", stream.filename)))
    elif head.startswith((b"PK\3\4", b"PK\5\6")):
        yield from _zip_members(stream)
    elif head[257:263] in (b"ustar\0", b"ustar "):
        yield from _tar_members(stream)
    elif len(head) < 10 and _COMPRESSED_SUFFIX.search(stream.filename):
        raise stream.error("cut short; get it again")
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
        if not any(map(ignored, parts)):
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
            yield from unpack(member)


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
