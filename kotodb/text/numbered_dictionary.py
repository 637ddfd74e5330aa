"""A copy of the dictionary in which an entry's features are just its number among those of its spelling.

MeCab analyzes exactly as before, but has next to nothing to fetch and print for a token, and the
features are read once for each distinct entry. Entries that never win are left out.

The layout of `sys.dic` is that of MeCab's dictionary.cpp, version 102, the only one that MeCab opens:
a header, a trie, one record for each entry, and the features as NUL-terminated strings.
"""

import mmap
import os
import shutil
import struct
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kotodb.text.dictionary import FILES, Dictionary

if TYPE_CHECKING:
    import numpy as np

_HEADER = struct.Struct("<10I32s")
_MAGIC = 0xEF718F77
_RECORD = [("context_ids", "<u4"), ("pos_id", "<u2"), ("cost", "<i2"), ("features", "<u4"), ("unused", "<u4")]
_MOST_HOMOGRAPHS = 256
_NUMBERS = b"".join(str(number).encode().ljust(4, b"\0") for number in range(_MOST_HOMOGRAPHS))


class _Header(NamedTuple):
    magic: int
    """The file's size, XOR a constant."""
    version: int
    kind: int
    entries: int
    left_ids: int
    right_ids: int
    trie_size: int
    records_size: int
    features_size: int
    unused: int
    charset: bytes


class SystemDictionary:
    def __init__(self, dictionary: Dictionary) -> None:
        with (dictionary.path / "sys.dic").open("rb") as file:
            self._data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._header = _Header(*_HEADER.unpack_from(self._data))
        records = _HEADER.size + self._header.trie_size
        self._features = records + self._header.records_size
        self._trie = memoryview(self._data)[_HEADER.size : records]
        self._records = memoryview(self._data)[records : self._features]
        # A node is a base and a check, and a record's third word is where its features start.
        self._bases = self._trie.cast("i")[::2]
        self._feature_starts = self._records.cast("I")[2::4]

    def features(self, spelling: str, number: int) -> str:
        """What the original has for an entry of the numbered copy."""
        bases = self._bases
        node = bases[0]
        for byte in spelling.encode():
            node = bases[node + byte + 1]
        start = self._features + self._feature_starts[~bases[node] // _MOST_HOMOGRAPHS + number]
        return self._data[start : self._data.find(b"\0", start)].decode()

    def numbered(self) -> bytes:
        """The copy's `sys.dic`."""
        import numpy as np

        trie, records = np.frombuffer(self._trie, "<i4").copy(), np.frombuffer(self._records, _RECORD)
        # A leaf of the trie holds where a spelling's records start, and how many they are.
        leaves = 2 * np.flatnonzero(trie[::2] < 0)
        starts, counts = np.divmod(~trie[leaves], _MOST_HOMOGRAPHS)
        first = np.zeros(len(records), np.int64)
        first[starts] = starts
        first = np.maximum.accumulate(first)
        can_win = _can_win(records, first)
        before = np.append(0, np.cumsum(can_win, dtype=np.int32))
        trie[leaves] = ~(before[starts] * _MOST_HOMOGRAPHS + before[starts + counts] - before[starts])
        kept = np.flatnonzero(can_win)
        records = records.take(kept)
        records["features"] = 4 * (kept - first[kept])
        header = self._header._replace(
            magic=(_HEADER.size + trie.nbytes + records.nbytes + len(_NUMBERS)) ^ _MAGIC,
            entries=len(records),
            records_size=records.nbytes,
            features_size=len(_NUMBERS),
        )
        return b"".join([_HEADER.pack(*header), trie.data, records.tobytes(), _NUMBERS])


def _can_win(records: "np.ndarray", spelling: "np.ndarray") -> "np.ndarray":
    """Of entries with one spelling and the same context ids, MeCab always picks the first of the cheapest.

    The others are mostly further readings of common characters, and a seventh of all that it considers.
    """
    import numpy as np

    rivalry = spelling << 32 | records["context_ids"]
    order = np.lexsort((records["cost"], rivalry))
    can_win = np.zeros(len(records), bool)
    can_win[order[np.diff(rivalry[order], prepend=-1) != 0]] = True
    return can_win


@contextmanager
def numbered(dictionary: Dictionary) -> Iterator[Dictionary]:
    """The copy lasts as long as the block. Unknown words and user entries keep their features."""
    link = shutil.copyfile if os.name == "nt" else os.symlink  # Windows lets few users make links
    with tempfile.TemporaryDirectory(prefix="kotodb-", ignore_cleanup_errors=True) as folder:
        for name in set(FILES) - {"sys.dic"}:
            link(dictionary.path / name, Path(folder, name))
        # In one write, which lets Linux map it with huge pages.
        Path(folder, "sys.dic").write_bytes(SystemDictionary(dictionary).numbered())
        yield replace(dictionary, numbered_copy=folder)
