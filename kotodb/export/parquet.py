"""A folder with a Parquet file for each public view and table."""

import json
import re
from pathlib import Path

from kotodb.database import Database
from kotodb.errors import KotodbError
from kotodb.export.common import Relation, drafting, relations, write_each
from kotodb.quoting import literal
from kotodb.slices import SLICED_BY, slices

# Its value is the file's own name, so a copy that someone keeps under another name is theirs.
_MARK = "kotodb_export"
_NOT_IN_FILE_NAMES = re.compile(r'^\.|[\x00-\x1f/\\:*?"<>|%]')


def write_parquet(db: Database, folder: Path) -> dict[str, int]:
    files = {_file_name(relation): relation for relation in relations(db.store) if relation.is_public}
    folder.mkdir(exist_ok=True)
    with drafting(folder.resolve() / ".kotodb-export") as drafts:
        _earlier_files(folder, files)
        # No suffix: a tool that searches the folder for Parquet must not find an unfinished file.
        places = {name: drafts / str(number) for number, name in enumerate(files)}
        sizes = write_each(db, list(files.values()), lambda each: _copy(db, each, places[_file_name(each)]))
        earlier = _earlier_files(folder, files)
        for name, place in places.items():
            place.replace(folder / name)
        for name in earlier - files.keys():
            (folder / name).unlink()
    return sizes


def _file_name(relation: Relation) -> str:
    return _NOT_IN_FILE_NAMES.sub(lambda match: f"%{ord(match[0]):02X}", relation.name) + ".parquet"


def _copy(db: Database, relation: Relation, place: Path) -> int:
    source, ranges = relation.source, slices(db, SLICED_BY.get(relation.name))
    if len(ranges) > 1:
        # DuckDB cannot append to Parquet.
        parts = [literal(place.with_name(f"slice-{number}")) for number in range(len(ranges))]
        for part, (condition, edges) in zip(parts, ranges, strict=True):
            db.store.execute(f"copy (from {source} where {condition}) to {part} (format parquet)", edges)
        source = f"(from read_parquet([{', '.join(parts)}], hive_partitioning = false))"
    metadata = {
        _MARK: _file_name(relation),
        "comment": relation.comment or "",
        "column_comments": json.dumps(relation.column_comments, ensure_ascii=False),
    }
    pairs = ", ".join(f"{literal(key)}: {literal(value)}" for key, value in metadata.items())
    return db.store.value(f"copy {source} to {literal(place)} (format parquet, kv_metadata {{{pairs}}})")


def _earlier_files(folder: Path, wanted: dict[str, Relation]) -> set[str]:
    """The names of an earlier export's files. Fails if someone else's file has a wanted name."""
    ours = {path.name for path in folder.glob("*.parquet") if _is_exported(path)}
    for name in wanted:
        if name not in ours and ((folder / name).exists() or (folder / name).is_symlink()):
            raise KotodbError(f"{folder / name} was not written by `kotodb export`; choose another folder")
    return ours


def _is_exported(path: Path) -> bool:
    import pyarrow.parquet

    try:
        metadata = pyarrow.parquet.read_metadata(path).metadata if path.is_file() else None
    except (OSError, pyarrow.ArrowException):
        return False
    return (metadata or {}).get(_MARK.encode()) == path.name.encode()
