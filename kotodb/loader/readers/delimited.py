"""CSV and TSV, with whichever separator the file really uses."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import grid, limits
from kotodb.loader.readers.records import Record
from kotodb.loader.readers.stream import Stream

_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_LOOK = 20_000


def _first_rows(opening: str, separator: str) -> list[grid.Row]:
    reader = csv.reader(io.StringIO(opening[:_LOOK], newline=""), delimiter=separator)
    return list(islice(grid.filled(enumerate(reader)), grid.HEADER_SEARCH_ROWS))


def guess_dialect(opening: str, options: ReadOptions, usual: str = ",") -> tuple[dict[str, Any], list[str]]:
    """Arguments for csv.reader, and the header that they find."""
    hint = _SEPARATOR_HINT.match(opening)
    best: tuple[tuple[bool, bool, float], str, list[str]] = ((False, False, -1), usual, [])
    for separator in hint[1] if hint else dict.fromkeys(usual + "\t,;|"):
        if rows := _first_rows(opening, separator):
            header, *body = (cells for _, cells in rows[grid.find_header(rows, options) :])
            regular = sum(len(cells) == len(header) for cells in [header, *body]) / len(rows)
            score = (grid.has_usual_name(header, options), len(header) > 1, regular)
            if score > best[0]:
                best = (score, separator, header)
    _, separator, header = best
    spaced = len(header) > 1 and all(name.startswith(" ") for name in header[1:])
    return {"delimiter": separator, "skipinitialspace": spaced}, header


def _quotes_are_text(stream: Stream) -> bool:
    """Excel quotes TSV as it does CSV, but other programs write a quotation mark as it stands."""
    try:
        for _ in csv.reader(stream.lines(), delimiter="\t", strict=True):
            pass
    except csv.Error as error:
        widths = {line.count("\t") for line in stream.lines() if not line.isspace()}
        return "expected after" in str(error) and len(widths) == 1
    return False


def _rows(stream: Stream, dialect: dict[str, Any], width: int) -> Iterator[grid.Row]:
    last = ""

    def lines() -> Iterable[str]:
        nonlocal last
        for last in stream.lines():  # noqa: UP028
            yield last

    reader = csv.reader(lines(), strict=True, **dialect)
    line = 1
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
    dialect, header = guess_dialect(stream.opening, options, usual)
    if dialect["delimiter"] == "\t" and _quotes_are_text(stream):
        dialect["quoting"] = csv.QUOTE_NONE
    return grid.records(_rows(stream, dialect, len(header)), stream, options)


def read_csv(stream: Stream, options: ReadOptions) -> Iterator[Record]:
    return _read(stream, options, ",")


def read_tsv(stream: Stream, options: ReadOptions) -> Iterator[Record]:
    return _read(stream, options, "\t")
