"""What a reader hands to the loader."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypedDict


def place_in(name: str, line: int | None) -> str:
    return name if line is None else f"{name}, line {line}"


@dataclass(frozen=True, slots=True)
class Source:
    """A file, a member of an archive, or standard input."""

    name: str
    """Short, for messages and default ids: the file's name, or its path below the loaded folder."""
    path: str | None
    """Resolved and absolute, with an archive member's name after a slash. None for standard input."""
    format: str = ""
    encoding: str | None = None
    """None for formats that are not text."""


@dataclass(slots=True)
class Document:
    """One text. A blank one is passed on too: the loader counts it, and drops an earlier version."""

    source: Source
    text: str
    """One paragraph a line, unless `strip` is set."""
    id: str | None = None
    """The user's own id, as typed. Without one, the source and row identify the document."""
    row: int | None = None
    """Its number in the source, from 1, counting neither headers nor wholly empty rows.
    None when the whole file is the document."""
    line: int | None = None
    """Where an editor or a spreadsheet shows it, for messages."""
    title: str | None = None
    metadata: dict[str, str] = field(default_factory=dict)
    """Values as text, empty ones left out. Column types are decided later, from the whole corpus."""
    strip: Callable[[str], str] | None = None
    """A module-level function that turns marked-up `text` into one paragraph a line, run in the workers."""
    skip: str | None = None
    """Why this is not a document, for the summary, such as "redirect"."""
    original: str | None = None
    """The file as written, where the reader has changed its line endings or cut front matter."""

    @property
    def place(self) -> str:
        return place_in(self.source.name, self.line)


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """The user's overrides; whatever is None is worked out from the file."""

    text: str | None = None
    id: str | None = None
    encoding: str | None = None
    format: str | None = None
    sheet: str | None = None


class Reading(TypedDict, total=False):
    """ReadOptions, as the keyword arguments of whatever reads documents."""

    text: str | None
    id: str | None
    encoding: str | None
    format: str | None
    sheet: str | None
