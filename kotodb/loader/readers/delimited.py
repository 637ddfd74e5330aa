"""CSV and TSV, with whichever separator the file really uses."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import grid, limits
from kotodb.loader.readers.records import Record
from kotodb.loader.readers.stream import Stream

_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_LOOK = 20_000


def _first_rows(opening: str, separator: str) -> list[grid.Row]:
    reader = csv.reader(io.StringIO(opening[:_LOOK], newline=""), delimiter=separator)
    return list(islice(grid.filled(enumerate(reader)), grid.HEADER_SEARCH_ROWS))


class Dialect(NamedTuple):
    """A separator, and what the first rows look like when cut at it."""

    separator: str
    width: int = 0
    named: bool = False
    """Whether the header has a usual name, or one that the user gave."""
    share_of_full_rows: float = -1
    regular: bool = False
    """Whether its shape alone shows that it is a table."""
    spaced: bool = False


def _try_separator(opening: str, separator: str, options: ReadOptions) -> Dialect:
    if not (rows := _first_rows(opening, separator)):
        return Dialect(separator)
    header, *body = (cells for _, cells in rows[grid.find_header(rows, options) :])
    share = sum(len(cells) == len(header) for cells in [header, *body]) / len(rows)
    plain_names = all(0 < len(name) < 100 for name in header) and not grid.is_data(header)
    spaced = len(header) > 1 and all(name.startswith(" ") for name in header[1:])
    regular = plain_names and not spaced and len(body) >= 2 and share > 0.9
    return Dialect(separator, len(header), grid.has_usual_name(header, options), share, regular, spaced)


def guess_dialect(opening: str, options: ReadOptions, usual: str = ",") -> Dialect:
    hint = _SEPARATOR_HINT.match(opening)
    separators = hint[1] if hint else dict.fromkeys(usual + "\t,;|")
    tried = (_try_separator(opening, separator, options) for separator in separators)
    return max(tried, key=lambda dialect: (dialect.named, dialect.width > 1, dialect.share_of_full_rows))


def _quotes_are_text(stream: Stream) -> bool:
    """Excel quotes TSV as it does CSV, but other programs write a quotation mark as it stands."""
    try:
        for _ in csv.reader(stream.lines(), delimiter="\t", strict=True):
            pass
    except csv.Error as error:
        widths = {line.count("\t") for line in stream.lines() if not line.isspace()}
        return "expected after" in str(error) and len(widths) == 1
    return False


def _rows(stream: Stream, dialect: Dialect) -> Iterator[grid.Row]:
    last = ""

    def lines() -> Iterable[str]:
        nonlocal last
        for last in stream.lines():  # noqa: UP028
            yield last

    reader = csv.reader(
        lines(),
        delimiter=dialect.separator,
        skipinitialspace=dialect.spaced,
        quoting=csv.QUOTE_NONE
        if dialect.separator == "\t" and _quotes_are_text(stream)
        else csv.QUOTE_MINIMAL,
        strict=True,
    )
    line, width = 1, dialect.width
    try:
        for cells in reader:
            if len(cells) < width and not last.endswith(("\n", "\r")) and "".join(cells).strip():
                raise stream.error(
                    f"the file stops after {len(cells)} of {width} cells; it is cut short", line
                )
            if line > 1 or not _SEPARATOR_HINT.match(last):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            limits.check_length(limits.MAX_CHARACTERS + 1, stream.place(line), "a cell")
        problem = 'a quoted cell is not closed: the file is cut short, or a " in the cell is not doubled'
        raise stream.error(problem, line) from None


def _read(stream: Stream, options: ReadOptions, usual: str) -> Iterator[Record]:
    csv.field_size_limit(limits.MAX_CHARACTERS)
    return grid.records(_rows(stream, guess_dialect(stream.opening, options, usual)), stream, options)


def read_csv(stream: Stream, options: ReadOptions) -> Iterator[Record]:
    return _read(stream, options, ",")


def read_tsv(stream: Stream, options: ReadOptions) -> Iterator[Record]:
    return _read(stream, options, "\t")
