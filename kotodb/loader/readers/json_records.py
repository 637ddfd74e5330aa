"""JSON Lines, and JSON files of one object, many, or an array of them."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import columns, limits
from kotodb.loader.readers.records import Record
from kotodb.loader.readers.stream import Stream

_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_NOT_SPACE = re.compile(r"[^ \t\r\n\ufeff]")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):
        keys = [key for key, _ in pairs]
        raise ValueError(f"a key appears twice among {columns.listing(keys)}")
    return values


# The standard parser keeps integers of any length, and takes the NaN that Python and pandas write.
_decode = json.JSONDecoder(object_pairs_hook=_object, strict=False).raw_decode


def _problem(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON, or cut short ({error.msg.removesuffix(' at')})"
    return limits.TOO_DEEP if isinstance(error, RecursionError) else f"not valid JSON ({error})"


def _record(value: Any, written: str, stream: Stream, line: int) -> Record:
    if type(value) is not dict:
        if not isinstance(value, str):
            raise stream.error('expected an object such as {"text": "..."}', line)
        value = {"text": value}
    level, depth = [value] if "[" in written or written.rfind("{") > 0 else [], 0
    while level:
        if (depth := depth + 1) > limits.MAX_NESTING:
            raise stream.error(limits.TOO_DEEP, line)
        children = (outer.values() if isinstance(outer, dict) else outer for outer in level)
        level = [inner for group in children for inner in group if isinstance(inner, dict | list)]
    if "\\" in written and _SURROGATE.search(written):
        try:
            json.dumps(value, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            half = ord(error.object[error.start])
            raise stream.error(f"\\u{half:04x} is a lone surrogate, half of a character", line) from None
    return line, value


def read_lines(stream: Stream, options: ReadOptions) -> Iterator[Record]:
    for line, written in enumerate(stream.lines(), 1):
        # Files joined with `cat` keep each one's byte order mark.
        if written := written.strip().removeprefix("\ufeff"):
            try:
                value, end = _decode(written)
                if end < len(written):
                    raise ValueError("more follows the value")
            except (ValueError, RecursionError) as error:
                raise stream.error(_problem(error), line) from None
            yield _record(value, written, stream, line)


class _Scanner:
    """Takes one value at a time, so that an array need not fit in memory."""

    def __init__(self, stream: Stream) -> None:
        self.stream, self.texts = stream, stream.texts()
        self.buffer, self.position, self.line = "", 0, 1

    def _extend(self) -> bool:
        """Doubles what is held, which keeps the retries on a long value linear in all."""
        pieces = [self.buffer[self.position :]]
        held = length = len(pieces[0])
        limits.check_length(held, self.stream.place(self.line), "a JSON value")
        for text in self.texts:
            pieces.append(text)
            length += len(text)
            if length > min(2 * held, limits.MAX_CHARACTERS):
                break
        self.buffer, self.position = "".join(pieces), 0
        return length > held

    def _move(self, position: int) -> None:
        self.line += self.buffer.count("\n", self.position, position)
        self.position = position

    def peek(self) -> str:
        while not (found := _NOT_SPACE.search(self.buffer, self.position)):
            self._move(len(self.buffer))
            if not self._extend():
                return ""
        self._move(found.start())
        return found.group()

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        self.position += found
        return found

    def record(self) -> Record:
        self.peek()
        while True:
            try:
                value, end = _decode(self.buffer, self.position)
                break
            except json.JSONDecodeError as error:
                line = self.line + self.buffer.count("\n", self.position, error.pos)
                at_the_edge = error.msg.startswith("Unterminated") or error.pos > len(self.buffer) - 16
                if not (at_the_edge and self._extend()):
                    raise self.stream.error(_problem(error), line) from None
            except (ValueError, RecursionError) as error:
                raise self.stream.error(_problem(error), self.line) from None
        record = _record(value, self.buffer[self.position : end], self.stream, self.line)
        self._move(end)
        return record


def read(stream: Stream, options: ReadOptions) -> Iterator[Record]:
    scanner = _Scanner(stream)
    alone = True
    while scanner.peek():
        if not scanner.take("["):
            line, values = scanner.record()
            rows = _wrapped_rows(values, options) if alone and not scanner.peek() else [values]
            yield from ((line, row) for row in rows)
        elif not scanner.take("]"):
            yield scanner.record()
            while scanner.take(","):
                yield scanner.record()
            if not scanner.take("]"):
                raise stream.error("not valid JSON, or cut short (expected , or ])", scanner.line)
        alone = False


def _wrapped_rows(values: dict[str, Any], options: ReadOptions) -> list[dict[str, Any]]:
    """The rows of {"data": [...]}, as APIs return them. Any other object is itself the row."""
    lists = [
        value
        for value in values.values()
        if isinstance(value, list) and value and all(isinstance(row, dict) for row in value)
    ]
    if len(lists) != 1:
        return [values]
    for names in [{columns.fold(options.text)}] if options.text else columns.TEXT_NAMES:
        if any(isinstance(values[key], str) for key in columns.usual(values, [names])):
            return [values]
        if columns.usual(lists[0][0], [names]):
            break
    return lists[0]
