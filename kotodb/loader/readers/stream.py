"""One source's content, as bytes, as text or as lines."""

import codecs
import io
import re
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import IO

from kotodb.errors import KotodbError
from kotodb.loader.document import place_in
from kotodb.loader.readers import limits

CHUNK = 2**20
SAMPLE = 2**16
ENCODINGS = ["utf-8", "utf-8-sig", "cp932", "euc-jp", "iso-2022-jp", "utf-16", "utf-16-le", "utf-16-be"]
# Python's codec turns the five bytes that CP932 leaves unassigned into these, instead of refusing them.
_CP932_STRAYS = "\x80\uf8f0\uf8f1\uf8f2\uf8f3"
_FIRST_NON_ASCII = re.compile(rb"[\x80-\xff\x1b]")


@dataclass
class Meter:
    """What one file on disk has expanded to, over all its layers and members."""

    stored: int
    tick: Callable[[], None]
    expanded: int = 0


@dataclass
class Stream:
    """A file, or what was unpacked from one. It can be read again, but by one reader at a time."""

    file: IO[bytes]
    name: str
    path: str | None
    filename: str
    """Its own name, less the suffixes of the compression already undone."""
    meter: Meter
    named: bool
    """Whether the user asked for this very file, rather than its folder or archive."""
    chosen_encoding: str | None = None
    layers: int = 0
    _measured: int = 0

    def place(self, line: int | None) -> str:
        return place_in(self.name, line)

    def error(self, problem: str, line: int | None = None) -> KotodbError:
        return KotodbError(f"{self.place(line)}: {problem}")

    @contextmanager
    def parsing(self) -> Iterator[None]:
        """Surrounds a library's reading, since each has its own exceptions for a damaged file."""
        try:
            yield
        except KotodbError:
            raise
        except Exception as error:
            reason = " ".join(str(error).split())[:200]
            raise self.error(f"damaged or cut short ({reason}); get or save it again") from error

    def _read(self, offset: int) -> bytes:
        with self.parsing():
            self.file.seek(offset)
            chunk = self.file.read(CHUNK)
        if self.layers and (unseen := offset + len(chunk) - self._measured) > 0:
            self._measured += unseen
            self.meter.expanded += unseen
            limits.check_expansion(self.meter.expanded, self.meter.stored, self.name)
        return chunk

    @cached_property
    def head(self) -> bytes:
        return self._read(0)

    def chunks(self) -> Iterator[bytes]:
        chunk, offset = self.head, 0
        while chunk:
            yield chunk
            offset += len(chunk)
            chunk = self._read(offset) if len(chunk) == CHUNK else b""

    @contextmanager
    def random_access(self) -> Iterator[IO[bytes]]:
        """For formats that jump about, which would restart a decompressor at every jump."""
        if not self.layers:
            self.file.seek(0)
            yield self.file
            return
        with tempfile.TemporaryFile() as copy:
            copy.writelines(self.chunks())
            copy.seek(0)
            yield copy

    def _encoding_sample(self) -> bytes:
        """ASCII says nothing of the encoding, so the sample starts near the first byte that does."""
        # JSON that escapes its Japanese stays ASCII, and looking further would read it all twice.
        chunks = [self.head] if b"\\u30" in self.head[:SAMPLE] else self.chunks()
        remaining = iter(chunks)
        for chunk in remaining:
            if (not chunk.isascii() or b"\x1b" in chunk) and (found := _FIRST_NON_ASCII.search(chunk)):
                # An even offset keeps UTF-16 in step.
                start = max(found.start() - 256, 0) & ~1
                sample = chunk[start : start + SAMPLE]
                return sample if len(sample) == SAMPLE else (sample + next(remaining, b""))[:SAMPLE]
        return self.head[:SAMPLE]

    @cached_property
    def encoding(self) -> str:
        name = self.chosen_encoding
        if name is None:
            import chardet

            sample = self._encoding_sample()
            found = chardet.detect(sample, include_encodings=ENCODINGS, no_match_encoding=None)
            name = found["encoding"] or "utf-8"
        try:
            "".encode(name)
        except LookupError:
            raise KotodbError(f"unknown encoding {name!r}; try utf-8, cp932, euc-jp or utf-16") from None
        name = codecs.lookup(name).name
        # What people call Shift_JIS is Windows' superset of it.
        return {"shift_jis": "cp932", "utf-8-sig": "utf-8"}.get(name, name)

    @cached_property
    def opening(self) -> str:
        """The start of the text, only for telling formats apart."""
        return self.head[:SAMPLE].decode(self.encoding, "replace").removeprefix("\ufeff")

    def texts(self) -> Iterator[str]:
        """The text in pieces, exactly as written but for a byte order mark."""
        decoder = codecs.getincrementaldecoder(self.encoding)()
        line = 1
        try:
            for number, chunk in enumerate(self.chunks()):
                self.meter.tick()
                text = decoder.decode(chunk)
                if self.encoding == "cp932" and any(stray in text for stray in _CP932_STRAYS):
                    line += text.count("\n", 0, min(text.find(s) for s in _CP932_STRAYS if s in text))
                    raise UnicodeError
                line += text.count("\n")
                yield text if number else text.removeprefix("\ufeff")
            decoder.decode(b"", final=True)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                line += error.object[: error.start].decode(self.encoding, "replace").count("\n")
            problem = f"not valid {self.encoding}: the file is damaged or cut short, or needs --encoding"
            raise self.error(problem, line) from None

    def text(self) -> str:
        pieces, length = [], 0
        for piece in self.texts():
            length += len(piece)
            limits.check_length(length, self.name)
            pieces.append(piece)
        return "".join(pieces)

    def lines(self) -> Iterator[str]:
        """Lines with their endings: LF, CRLF or CR."""
        # The last line of a piece may go on, if only with the LF of a CRLF.
        earlier: list[str] = []
        last, length, line = "", 0, 1
        for text in filter(None, self.texts()):
            *lines, last = io.StringIO(last + text, newline="").readlines()
            if lines:
                lines[0] = "".join([*earlier, lines[0]])
                earlier, length, line = [], 0, line + len(lines)
                yield from lines
            if not last.endswith(("\n", "\r")):
                earlier.append(last)
                last, length = "", length + len(last)
                limits.check_length(length, self.place(line), "a line")
        if earlier or last:
            yield "".join([*earlier, last])
