"""Documents from the rows of any tabular format."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from kotodb.errors import KotodbError
from kotodb.loader.document import Document, ReadOptions, Source, place_in
from kotodb.loader.readers import columns, limits
from kotodb.loader.readers.cells import cell_text

Record = tuple[int, dict[str, Any]]
"""A row's line, and its values by column."""

_Layout = tuple[str | None, str | None, list[tuple[str, str]]]
"""The id's key, the title's, and each other key with its name as metadata."""

_SAMPLE_ROWS = 1000
_SAMPLE_CHARACTERS = 2**20


def peek(records: Iterator[Record]) -> tuple[list[dict[str, Any]], list[str], Iterator[Record]]:
    """The first rows' values, their columns, and all the rows again."""
    sample, size = [], 0
    for record in records:
        sample.append(record)
        size += sum(len(value) for value in record[1].values() if isinstance(value, str))
        if len(sample) >= _SAMPLE_ROWS or size >= _SAMPLE_CHARACTERS:
            break
    values = [values for _, values in sample]
    return values, list(dict.fromkeys(chain.from_iterable(values))), chain(sample, records)


def documents(records: Iterator[Record], source: Source, options: ReadOptions) -> Iterator[Document]:
    sample, names, records = peek(records)
    if not sample:
        return
    limits.check_columns(len(names), source.name)
    if options.text is None:
        text_key = columns.text_column(names, sample, source.name)
    else:
        text_key = columns.named(options.text, names, source.name)
    chosen_id = None if options.id is None else columns.named(options.id, names, source.name)
    # Rows of JSON differ in their keys, but in few ways, so roles are worked out once for each way.
    layouts: dict[tuple[str, ...], _Layout] = {}
    seen: set[str] = set()
    for row, (line, values) in enumerate(records, 1):
        keys = tuple(values)
        if (layout := layouts.get(keys)) is None:
            seen.update(keys)
            if len(layouts) > _SAMPLE_ROWS:
                layouts.clear()
            place = place_in(source.name, line)
            limits.check_columns(len(seen), place)
            if text_key not in values:
                raise KotodbError(f"{place}: no {text_key!r} field; this row has {columns.listing(keys)}")
            layout = layouts[keys] = _layout(keys, text_key, chosen_id)
        id_key, title_key, others = layout
        text = values[text_key]
        if type(text) is not str:
            text = _text(text, place_in(source.name, line))
        metadata = {}
        for key, name in others:
            value = values[key]
            if type(value) is not str:
                value = cell_text(value)
            if value and not value.isspace():
                metadata[name] = value
        identifier = None if id_key is None else cell_text(values.get(id_key)).strip()
        title = None if title_key is None else cell_text(values[title_key]).strip()
        yield Document(source, text, identifier or None, row, line, title or None, metadata)


def _layout(keys: tuple[str, ...], text_key: str, id_key: str | None) -> _Layout:
    others = [key for key in keys if key != text_key]
    if id_key is None:
        id_key = next(iter(columns.usual(others, columns.ID_NAMES)), None)
    title_key = next(iter(columns.usual(others, columns.TITLE_NAMES)), None)
    others = [key for key in others if key not in (id_key, title_key)]
    return id_key, title_key, list(zip(others, columns.metadata_names(others), strict=True))


def _text(value: object, place: str) -> str:
    if isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        return "\n".join(value)
    if isinstance(value, list | dict):
        raise KotodbError(f"{place}: the text field holds nested data, not text; choose another with --text")
    return cell_text(value)
