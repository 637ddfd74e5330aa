"""One sheet of an Excel or OpenDocument workbook."""

import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import IO

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import columns, grid, limits
from kotodb.loader.readers.cells import cell_text
from kotodb.loader.readers.records import Record
from kotodb.loader.readers.stream import CHUNK, Stream

_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,3})\d+"[^<>/]*>')
_ROW_NUMBER = re.compile(rb'row r="(\d+)"[^<>/]*>')


def _check_area(file: IO[bytes], stream: Stream) -> None:
    """calamine allocates the whole rectangle, and one stray far cell would abort the process."""
    with zipfile.ZipFile(file) as package:
        for name in package.namelist():
            if "worksheets/" not in name:
                continue
            height, width = 0, 26
            with package.open(name) as sheet:
                while chunk := sheet.read(CHUNK) + sheet.readline(200):
                    height = max([height, *map(int, _ROW_NUMBER.findall(chunk))])
                    for letters in set(_FAR_COLUMN.findall(chunk)):
                        width = max(width, sum((c - 64) * 26**i for i, c in enumerate(reversed(letters))))
            if height * width > limits.MAX_CELLS:
                raise stream.error(
                    f"a sheet spans {height:,} rows and {width:,} columns, over the limit of "
                    f"{limits.MAX_CELLS:,} cells; delete stray cells, or save it as CSV"
                )


def _rows(sheet: CalamineSheet) -> Iterator[grid.Row]:
    for line, cells in enumerate(sheet.iter_rows(), 1):
        if cells.count("") < len(cells):
            yield line, [cell if type(cell) is str else cell_text(cell) for cell in cells]


def _is_table(sheet: CalamineSheet, options: ReadOptions) -> bool:
    """False for a cover sheet or a note: a column of remarks under no usual name."""
    rows = list(islice(grid.filled(_rows(sheet)), grid.HEADER_SEARCH_ROWS))
    if not rows:
        return False
    header = rows[grid.find_header(rows, options)][1]
    few = len(rows) < grid.HEADER_SEARCH_ROWS and (len(header) == 1 or len(rows) == 1)
    return grid.has_usual_name(header, options) or not few


def _choose(workbook: CalamineWorkbook, stream: Stream, options: ReadOptions) -> CalamineSheet | None:
    listed = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in listed if options.sheet or sheet.visible == SheetVisibleEnum.Visible]
    if options.sheet:
        found = (
            [options.sheet]
            if options.sheet in names
            else columns.usual(names, [{columns.fold(options.sheet)}])
        )
        if len(found) != 1:
            raise stream.error(f"no sheet named {options.sheet!r}; the sheets are {columns.listing(names)}")
        names = found
    sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    sheets = [sheet for sheet in sheets if sheet.start is not None]
    if len(sheets) > 1:
        sheets = [sheet for sheet in sheets if _is_table(sheet, options)] or sheets
    if len(sheets) > 1:
        raise stream.error(f"choose a sheet with --sheet: {columns.listing(sheet.name for sheet in sheets)}")
    return sheets[0] if sheets else None


def read(stream: Stream, options: ReadOptions) -> Iterator[Record]:
    with stream.random_access() as file, stream.parsing():
        if stream.head.startswith(b"PK"):
            _check_area(file, stream)
            file.seek(0)
        try:
            sheet = _choose(CalamineWorkbook.from_filelike(file), stream, options)
        except PasswordError:
            raise stream.error("protected by a password; save a copy without one") from None
    if sheet is not None:
        yield from grid.records(_rows(sheet), stream, options)
