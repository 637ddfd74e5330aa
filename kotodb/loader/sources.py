"""Remembers the files whose rows have no id, so that loading one again replaces its own rows only."""

import os
from pathlib import Path

import pyarrow as pa

from kotodb.loader.document import Document, Source
from kotodb.store import Store


class Sources:
    def __init__(self, store: Store) -> None:
        self._store = store
        rows = store.rows("select source, label, path, relative_path from _sources")
        self._rows = {row[0]: row for row in rows}
        self._by_path = {path: number for number, _, path, _ in rows if path}
        self._by_relative_path = {relative: number for number, _, _, relative in rows if relative}
        self._labels = {label for _, label, _, _ in rows}
        self._last_number = max(self._rows, default=0)
        self._last_copies: dict[str, int] = {}
        self._met: dict[str | None, int | None] = {}

    def meet(self, source: Source) -> None:
        """Notes that this load reads the source, whatever it turns out to hold."""
        if source.path not in self._met:
            self._met[source.path] = self._stored_number(source.path) if source.path else None

    def identify(self, source: Source) -> tuple[int, str]:
        """Its number, and the label that its rows' ids start with. Standard input is new in every load."""
        self.meet(source)
        number = self._met[source.path]
        if number is None:
            number = self._met[source.path] = self._last_number = self._last_number + 1
            relative = source.path and self._relative(source.path)
            self._rows[number] = number, self._unused_label(source), source.path, relative
        return number, self._rows[number][1]

    def name(self, document: Document) -> tuple[str, int | None]:
        """Its doc_id, and its source's number if that is what the id comes from."""
        if document.id is not None:
            return document.id, None
        number, label = self.identify(document.source)
        return label if document.row is None else f"{label}:{document.row}", number

    def numbers_met(self) -> set[int]:
        return {number for number in self._met.values() if number is not None}

    def save(self) -> None:
        self._store.execute("delete from _sources")
        if self._rows:
            columns = zip(*self._rows.values(), strict=True)
            names = ("source", "label", "path", "relative_path")
            self._store.insert("_sources", pa.table(dict(zip(names, columns, strict=True))))

    def _stored_number(self, path: str) -> int | None:
        if not self._by_path or path in self._by_path:
            return self._by_path.get(path)
        relative = self._relative(path)
        number = self._by_relative_path.get(relative)
        # The same place beside the database is the same source only if the two have moved together.
        if number is None or _is_on_disk(Path(self._rows[number][2])):
            return None
        self._rows[number] = number, self._rows[number][1], path, relative
        return number

    def _relative(self, path: str) -> str:
        same_drive = Path(path).drive == self._store.path.drive
        return os.path.relpath(path, self._store.path.parent) if same_drive else path

    def _unused_label(self, source: Source) -> str:
        label = name = source.name if source.path else "stdin"
        while label in self._labels:
            self._last_copies[name] = self._last_copies.get(name, 1) + 1
            label = f"{name}~{self._last_copies[name]}"
        self._labels.add(label)
        return label


def _is_on_disk(path: Path) -> bool:
    """An archive's member has the archive among its parents."""
    return any(place.is_file() for place in (path, *path.parents))
