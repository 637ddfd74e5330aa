"""The MeCab dictionary that a database is tied to."""

import shlex
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import MeCab
import unidic_lite

from kotodb.errors import KotodbError

FILES = ("sys.dic", "unk.dic", "char.bin", "matrix.bin", "dicrc")


@dataclass(frozen=True)
class Dictionary:
    folder: str | None = None
    """A UniDic build. None is the bundled unidic-lite, wherever this installation keeps it."""
    user_file: str | None = None
    """A user dictionary compiled for that build."""
    numbered_copy: str | None = None
    """A folder that MeCab reads in the build's place, while `numbered` keeps it."""

    @property
    def path(self) -> Path:
        return Path(self.folder or unidic_lite.DICDIR)

    def identity(self) -> str:
        """Equal for dictionaries with the same content, wherever they lie."""
        name = f"unidic-lite (UniDic {unidic_lite.VERSION.strip()})"
        if self.folder:
            checksum = _checksum(self.path / "sys.dic")
            if checksum != _checksum(Dictionary().path / "sys.dic"):
                name = f"UniDic build {checksum}"
        return f"{name} + user dictionary {_checksum(Path(self.user_file))}" if self.user_file else name

    def tagger(self, *options: str) -> Any:
        # unidic-lite's empty mecabrc shuts out the machine's own MeCab settings.
        arguments = [
            "-r",
            str(Path(unidic_lite.DICDIR, "mecabrc")),
            "-d",
            self.numbered_copy or str(self.path),
        ]
        if self.user_file:
            arguments += ["-u", f'"{self.user_file}"']  # MeCab reads this option as CSV
        try:
            tagger = MeCab.Tagger(shlex.join([*arguments, "-O", "", *options]))
        except RuntimeError:
            raise KotodbError(
                f"MeCab cannot open {' with '.join(filter(None, [self.folder, self.user_file]))}: a "
                f"dictionary is a folder with {', '.join(FILES)}, and a user dictionary is a "
                "UTF-8 .dic file compiled for it"
            ) from None
        if tagger.dictionary_info().charset.lower().replace("-", "") != "utf8":
            raise KotodbError(f"{self.folder} is not a UTF-8 dictionary")
        return tagger


def _checksum(path: Path) -> str:
    checksum = 0
    try:
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
    except OSError as error:
        raise KotodbError(
            f"cannot read the dictionary file {path}: {error.strerror}; "
            "if it has moved, give its new place to `kotodb vocabulary`"
        ) from None
    return f"{checksum:08x}"
