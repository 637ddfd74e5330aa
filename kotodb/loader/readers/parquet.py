"""Parquet. A row's number stands in for its line."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import columns, limits
from kotodb.loader.readers.records import Record
from kotodb.loader.readers.stream import Stream


def _values(array: pa.Array) -> list[Any]:
    kind = array.type
    if pa.types.is_float32(kind):
        # Through its shortest spelling, or 0.1 would widen to 0.10000000149.
        array = array.cast(pa.string()).cast(pa.float64())
    elif pa.types.is_timestamp(kind) and kind.unit == "ns":
        array = array.cast(pa.timestamp("us", kind.tz), safe=False)
    return array.to_pylist(maps_as_pydicts="strict")


def read(stream: Stream, options: ReadOptions, groups: range | None = None) -> Iterator[Record]:
    with stream.random_access() as file, stream.parsing():
        table = pq.ParquetFile(file)
        groups = groups or range(table.num_row_groups)
        declared = sum(table.metadata.row_group(group).total_byte_size for group in groups)
        limits.check_expansion(declared, stream.meter.stored, stream.name)
        # A dictionary can repeat one huge value in every row.
        batch_size = 4 if declared > 30 * stream.meter.stored else 512
        names = columns.unique(table.schema_arrow.names)
        row = expanded = 0
        for batch in table.iter_batches(batch_size, groups, use_threads=False):
            stream.meter.tick()
            expanded += batch.nbytes
            limits.check_expansion(expanded, stream.meter.stored, stream.name)
            for values in zip(*map(_values, batch.columns), strict=True):
                row += 1
                yield row, dict(zip(names, values, strict=False))
