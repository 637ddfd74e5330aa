"""A copy of the dictionary in which each entry's features are just its number, less entries that never win.

MeCab then analyzes exactly as before, but prints a token as fast as it can print anything, and the
features are read once for each distinct entry instead of once for each token.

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
_RECORD_SIZE, _FEATURES_IN_RECORD = 16, 8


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
        self._records = _HEADER.size + self._header.trie_size
        self._features = self._records + self._header.records_size

    def features(self, number: str) -> str:
        """What the original has for an entry of the numbered copy."""
        record = self._records + int(number, 16) * _RECORD_SIZE
        start = self._features + struct.unpack_from("<I", self._data, record + _FEATURES_IN_RECORD)[0]
        return self._data[start : self._data.find(b"\0", start)].decode()

    def write_numbered(self, path: Path) -> None:
        import numpy as np

        trie = np.frombuffer(self._data[_HEADER.size : self._records], "<i4").reshape(-1, 2).copy()
        records = np.frombuffer(self._data[self._records : self._features], _RECORD)
        # A leaf of the trie holds where a spelling's records start, and how many they are.
        leaves = np.flatnonzero(trie[:, 0] < 0)
        starts, counts = np.divmod(-trie[leaves, 0] - 1, 256)
        can_win = _can_win(records, starts)
        before = np.append(0, np.cumsum(can_win))
        trie[leaves, 0] = -(before[starts] * 256 + before[starts + counts] - before[starts]) - 1
        numbers, records = np.flatnonzero(can_win), records[can_win]

        width = len(f"{len(can_win):x}")
        features = np.zeros((len(records), width + 1), np.uint8)
        digits = np.frombuffer(b"0123456789abcdef", np.uint8)
        for place in range(width):
            features[:, width - 1 - place] = digits[numbers >> 4 * place & 15]
        records["features"] = np.arange(0, features.size, width + 1)
        header = self._header._replace(
            magic=(self._records + records.nbytes + features.size) ^ _MAGIC,
            entries=len(records),
            records_size=records.nbytes,
            features_size=features.size,
        )
        with path.open("wb") as file:
            file.writelines([_HEADER.pack(*header), trie.data, records.tobytes(), features.data])


def _can_win(records: "np.ndarray", starts: "np.ndarray") -> "np.ndarray":
    """Of entries with one spelling and the same context ids, MeCab always picks the first of the cheapest.

    The others are mostly further readings of common characters, and a seventh of all that it considers.
    """
    import numpy as np

    spelling = np.cumsum(np.bincount(starts, minlength=len(records)))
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
        SystemDictionary(dictionary).write_numbered(Path(folder, "sys.dic"))
        yield replace(dictionary, numbered_copy=folder)
