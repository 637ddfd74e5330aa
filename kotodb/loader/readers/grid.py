"""Rows of cells under a header, as in CSV and Excel, where a title or notes may come first."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from statistics import median_high

from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import columns, limits
from kotodb.loader.readers.records import Record
from kotodb.loader.readers.stream import Stream

Row = tuple[int, list[str]]
"""A row's line, and its cells."""

HEADER_SEARCH_ROWS = 30
_QUESTION = re.compile(r"ください|下さい|[?？]|か。|どうぞ|願い|^(設?問|質問|[QＱ])")


def filled(rows: Iterator[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(str.strip, row[1])))


def _count(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _extent(cells: list[str]) -> int:
    return max(position for position, cell in enumerate(cells, 1) if cell.strip())


def has_usual_name(cells: list[str], options: ReadOptions) -> bool:
    chosen = {columns.fold(name) for name in (options.text, options.id) if name}
    names = [cell for cell in cells if len(cell) < 1000]
    return bool(columns.usual(names, [chosen, *columns.TEXT_NAMES, *columns.ID_NAMES, *columns.TITLE_NAMES]))


def find_header(rows: Sequence[Row], options: ReadOptions) -> int:
    """Its index. Only rows narrower than the header, or of one cell, are ever passed over."""
    widest_above, named = 0, []
    for index, (_, cells) in enumerate(rows):
        count = _count(cells)
        if count > widest_above and has_usual_name(cells, options):
            named.append(index)
        elif count == widest_above == 1 and not named and index < 5:
            # Among one-word answers, only a name that leaves no doubt is a header.
            wanted = {columns.fold(options.text)} if options.text else columns.TEXT_NAMES[0]
            named += [index] * len(columns.usual(cells, [wanted]))
        widest_above = max(widest_above, count)
    if named:
        return next((index for index in named if _extent(rows[index][1]) > 1), named[0])
    usual_extent = median_high(_extent(cells) for _, cells in rows)
    wide = (
        index
        for index, (_, cells) in enumerate(rows)
        if _extent(cells) == usual_extent or _count(cells) * 2 > usual_extent
    )
    return next(wide)


def is_data(cells: list[str]) -> bool:
    sentence = any(cell.strip().endswith(("。", "！")) and not _QUESTION.search(cell) for cell in cells)
    return sentence or cells[0].strip().isdecimal()


def records(rows: Iterator[Row], stream: Stream, options: ReadOptions) -> Iterator[Record]:
    rows = filled(rows)
    first = list(islice(rows, HEADER_SEARCH_ROWS))
    if not first:
        return
    for line, cells in first:
        # Excel can save thousands of empty columns.
        if any(cells[limits.MAX_COLUMNS :]):
            limits.check_columns(len(cells), stream.place(line))
        del cells[limits.MAX_COLUMNS :]
    index = find_header(first, options)
    line, header = first[index]
    if not has_usual_name(header, options) and is_data(header):
        raise stream.error(
            "this row looks like data; add a row of column names above it, or if it is one, use --text", line
        )
    names = columns.unique(header)
    if twice := [name for name in columns.usual(header, columns.TEXT_NAMES[:2])[1:] if not options.text]:
        raise stream.error(
            f"{twice[0]!r} is a second text column; choose from {columns.listing(names)} with --text", line
        )
    width = len(names)
    for line, cells in chain(first[index + 1 :], rows):
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                problem = (
                    f"{len(cells)} cells under {width} column names; quote any text that has the separator"
                )
                raise stream.error(problem, line)
            cells = (cells + [""] * width)[:width]
        # Files joined end to end repeat their header.
        if width == 1 or cells[1:] != header[1:] or cells[0].lstrip("\ufeff") != header[0]:
            yield line, dict(zip(names, cells, strict=False))
