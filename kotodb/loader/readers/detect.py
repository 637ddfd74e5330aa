"""Which format a stream holds: by its signature, then its name, then how its text starts."""

import re
from pathlib import PurePath

from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import columns, delimited
from kotodb.loader.readers.sources import DATABASE_SUFFIXES
from kotodb.loader.readers.stream import SAMPLE, Stream

_SUFFIXES = {
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **dict.fromkeys([".tsv", ".tab"], "tsv"),
    **dict.fromkeys([".xlsx", ".xlsm", ".xlsb", ".ods"], "xlsx"),
    **dict.fromkeys([".txt", ".text"], "text"),
    ".csv": "csv",
    ".json": "json",
    ".xls": "xls",
    ".parquet": "parquet",
}
_OFFICE_SUFFIXES = {".doc", ".docx", ".docm", ".ppt", ".pptx", ".odt", ".odp", ".epub", ".msg"}
_CONTROL_BYTES = re.compile(rb"[\0-\x08\x0e-\x19]")
_OPENINGS = {
    "mediawiki": re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!(--|DOCTYPE mediawiki)(?s:.*?))?<mediawiki[\s>]"),
    "wikiextractor": re.compile(r'\s*<doc id="'),
    "wikiextractor-json": re.compile(r'\s*\{"id": ?"\d+", ?("revid": ?"\d*", ?)?"url": ?"[^"]*\?curid='),
}
_JSON = re.compile(r'\s*(\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"|\[\s*\]\s*$)')
_OTHER_MARKUP = re.compile(r"\s*(<\?xml|<!doctype|<html|<svg|%PDF|\{\\rtf)", re.IGNORECASE)
_KH_CODER = re.compile(r"\n[ \t\u3000]*<[hH]([1-5])>.*</[hH]\1>")
_AOZORA = re.compile(r"【テキスト中に現れる記号について】|［＃[^］\n]+］|\n底本：「")


def detect_format(stream: Stream, options: ReadOptions) -> str | None:
    """None for a kind that cannot be read."""
    suffix = PurePath(stream.filename).suffix.lower()
    by_name = _SUFFIXES.get(suffix)
    head = stream.head
    if suffix in DATABASE_SUFFIXES:
        return None
    if head.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        if suffix in _OFFICE_SUFFIXES or (suffix and not by_name and not stream.named):
            return None
        return "xlsx" if head.startswith(b"PK") else "xls"
    if head.startswith(b"PAR1\x15"):
        return "parquet"
    if by_name is None and not (stream.named and options.format) and _is_binary(stream):
        return None
    if options.format:
        return options.format
    if by_name in ("csv", "tsv", "markdown", "parquet", "xlsx"):
        return by_name
    opening = stream.opening
    for format, pattern in _OPENINGS.items():
        if pattern.match(opening):
            return format
    if by_name in ("json", "jsonl"):
        return "json" if opening.lstrip().startswith("[") else by_name
    if by_name == "xls":
        # Web applications export tab-separated text under this name.
        return "tsv" if "\t" in opening.partition("\n")[0] and "<" not in opening[:10] else "xls"
    if suffix in (".html", ".htm", ".xml") or _OTHER_MARKUP.match(opening):
        return None
    if suffix[1:2].isalpha() and not by_name and not stream.named:
        return None
    return _text_format(stream, options)


def _is_binary(stream: Stream) -> bool:
    if stream.head.startswith((b"\xff\xfe", b"\xfe\xff")):
        return False
    return len(_CONTROL_BYTES.findall(stream.head[:4096])) > 3 and not stream.encoding.startswith("utf-16")


def _text_format(stream: Stream, options: ReadOptions) -> str:
    opening = stream.opening
    if _JSON.match(opening):
        return "json"
    if _KH_CODER.search("\n" + opening):
        return "khcoder"
    if _AOZORA.search(opening) or _has_distant_colophon(stream):
        return "aozora"
    return _table_format(stream, options) or "text"


def _has_distant_colophon(stream: Stream) -> bool:
    japanese = stream.encoding in ("cp932", "utf-8")
    return japanese and len(stream.head) > SAMPLE and "\n底本：「".encode(stream.encoding) in stream.head


def _table_format(stream: Stream, options: ReadOptions) -> str | None:
    """Excel's "Unicode text" is a table named .txt, and standard input has no name at all."""
    first_line = stream.opening.lstrip()[:2000].partition("\n")[0].rstrip()
    piped = stream.path is None
    if not (piped or options.text or "\t" in first_line or ("," in first_line and "。" not in first_line)):
        return None
    dialect = delimited.guess_dialect(stream.opening, options)
    if dialect.width > 1:
        is_table = dialect.named or dialect.regular
    else:
        is_table = dialect.named and (bool(options.text) or (piped and columns.fold(first_line) == "text"))
    if is_table or (piped and options.text):
        return "tsv" if dialect.separator == "\t" else "csv"
    return None
