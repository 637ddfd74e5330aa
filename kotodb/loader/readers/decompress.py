"""gzip, bzip2, xz and Zstandard, told apart by their first bytes."""

import bz2
import gzip
import io
import lzma
import re
import sys
from collections.abc import Callable
from typing import IO, Any, cast

_BLOCK = 2**16


def _zstd_decompressor() -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd.ZstdDecompressor()


_DECOMPRESSORS: dict[bytes, Callable[[], Any]] = {
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.BZ2Decompressor,
    rb"\xfd7zXZ\0": lzma.LZMADecompressor,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": _zstd_decompressor,
}


def decompressed(file: IO[bytes], head: bytes) -> IO[bytes] | None:
    """What `file`, which starts with `head`, expands to. None if it is not compressed."""
    if head.startswith(b"\x1f\x8b"):
        file.seek(0)
        return cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb"))
    for signature, make_decompressor in _DECOMPRESSORS.items():
        if re.match(signature, head):
            return io.BufferedReader(_JoinedStreams(file, make_decompressor))
    return None


class _JoinedStreams(io.RawIOBase):
    """bz2.open and lzma.open take a damaged stream after the first for the end, and say nothing."""

    def __init__(self, file: IO[bytes], make_decompressor: Callable[[], Any]) -> None:
        self._file, self._make_decompressor = file, make_decompressor
        self._rewind()

    def _rewind(self) -> None:
        self._file.seek(0)
        self._decompressor, self._position = self._make_decompressor(), 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        assert whence == io.SEEK_SET
        if offset < self._position:
            self._rewind()
        while self._position < offset and self.read(min(offset - self._position, _BLOCK)):
            pass
        return self._position

    def readinto(self, buffer: Any) -> int:
        expanded = b""
        while not expanded:
            packed = b""
            if self._decompressor.eof:
                # Streams may be padded with zeros.
                packed = self._decompressor.unused_data.lstrip(b"\0")
                while not packed and (block := self._file.read(_BLOCK)):
                    packed = block.lstrip(b"\0")
                if not packed:
                    return 0
                self._decompressor = self._make_decompressor()
            elif self._decompressor.needs_input and not (packed := self._file.read(_BLOCK)):
                raise EOFError("the compressed data has no end")
            expanded = self._decompressor.decompress(packed, len(buffer))
        buffer[: len(expanded)] = expanded
        self._position += len(expanded)
        return len(expanded)
