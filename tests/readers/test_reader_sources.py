import bz2
import gzip
import io
import lzma
import os
import tarfile
import threading
import zipfile

import pyarrow as pa
import pytest

from kotodb.errors import KotodbError
from kotodb.loader.document import ReadOptions
from kotodb.loader.readers import limits, read_documents, read_lines, stream

PROSE = "吾輩は猫である。名前はまだ無い。\r\nどこで生れたか見当がつかぬ。\n"
ROWS = "".join(f'{{"text": "{number}番目の猫。"}}\n' for number in range(500)).encode()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return buffer.getvalue()


PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
    "zip": lambda data: zipped({"a.jsonl": data}),
    "tgz": lambda data: gzip.compress(tarred({"a.jsonl": data})),
}


@pytest.mark.parametrize("suffix", PACKERS)
def test_packed_files_read_like_plain_ones(texts, suffix):
    assert texts(f"a.jsonl.{suffix}", PACKERS[suffix](ROWS)) == texts("a.jsonl", ROWS)


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize("kept", [0, 3, 100, -3])
def test_a_download_cut_short_is_refused(refusal, suffix, kept):
    assert f"a.jsonl.{suffix}" in refusal(f"a.jsonl.{suffix}", PACKERS[suffix](ROWS)[:kept])


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_every_stream_of_a_multistream_file_is_read(texts, suffix):
    assert len(texts(f"a.jsonl.{suffix}", PACKERS[suffix](ROWS) * 2)) == 1000


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_a_damaged_later_stream_is_not_taken_for_the_end(refusal, suffix):
    packed = PACKERS[suffix](ROWS)
    assert "damaged" in refusal(f"a.jsonl.{suffix}", packed + b"XXXX" + packed[4:])


def test_a_tar_cut_between_members_is_refused(refusal):
    assert "cut short" in refusal("a.tar", tarred({"a.txt": b"a", "b.txt": b"b"})[:1024])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp", "iso2022_jp"])
def test_text_passes_through_exactly_in_any_encoding(texts, encoding):
    assert texts("a.txt", PROSE.encode(encoding)) == [PROSE]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_mark(texts, encoding):
    assert texts("a.csv", f"id,text\n1,{PROSE[:16]}\n".encode(encoding)) == [PROSE[:16]]


@pytest.mark.parametrize("chosen", [None, "shift_jis", "SJIS"])
def test_excels_characters_are_cp932(read, chosen):
    (document,) = read("a.csv", "text\r\n髙﨑①\r\n".encode("cp932"), encoding=chosen)
    assert (document.text, document.source.encoding) == ("髙﨑①", "cp932")


def test_the_encoding_is_found_after_megabytes_of_ascii(texts):
    text = "plain words\n" * 200_000 + PROSE
    assert texts("a.txt", text.encode("cp932")) == [text]


def test_nul_is_kept(texts):
    assert texts("a.txt", "猫\0犬") == ["猫\0犬"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_a_bad_byte_is_refused_with_its_line(refusal, encoding):
    assert refusal("a.txt", b"\xff".join([PROSE.encode(encoding)] * 2)).startswith("a.txt, line 3: not valid")


def test_a_character_cut_in_half_is_refused(refusal):
    assert "cut short" in refusal("a.txt", (PROSE + "猫").encode()[:-1])


@pytest.mark.parametrize("options", [{"encoding": "klingon"}, {"encoding": "hex"}, {"format": "pdf"}])
def test_unknown_options_are_refused(refusal, options):
    assert "unknown" in refusal("a.txt", PROSE, **options)


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_lines_survive_any_chunk_boundary(write, monkeypatch, size):
    monkeypatch.setattr(stream, "CHUNK", size)
    path = write("a.txt", "\ufeff猫\r\n\r\n犬\r鳥\u2028魚\nab\r\nc")
    assert read_lines(path, "utf-8") == ["猫", "", "犬", "鳥\u2028魚", "ab", "c"]


def test_a_document_a_line(read):
    documents = read("a.txt", "猫。\r\n\r\n犬。", format="lines")
    assert [(d.text, d.row, d.line) for d in documents] == [("猫。", 1, 1), ("犬。", 2, 3)]


def test_a_folder_is_read_in_order_and_once(write, tmp_path):
    for name in ["b.txt", "a/z.txt", "a/wiki", ".git/x.txt", "~$a.xlsx", "__MACOSX/a.txt", "run.py"]:
        write(name, PROSE)
    write("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1")
    write("k.duckdb", b"12345678DUCK")
    (tmp_path / "loop").symlink_to(tmp_path)
    progress = []
    paths = [tmp_path, tmp_path / "b.txt"]
    documents = list(read_documents(paths, ReadOptions(), lambda *bytes_: progress.append(bytes_)))
    assert [d.source.name for d in documents if not d.skip] == ["a/wiki", "a/z.txt", "b.txt"]
    assert [d.source.name for d in documents if d.skip] == ["k.duckdb", "photo.png", "run.py"]
    assert progress == sorted(progress)
    assert progress[-1][0] == progress[-1][1] > 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1"),
        ("a.pdf", b"%PDF-1.4\n"),
        ("a.html", "<h1>猫</h1>"),
        ("a.docx", zipped({"[Content_Types].xml": "", "word/document.xml": "猫"})),
        ("a.duckdb", b"12345678DUCK"),
    ],
)
def test_an_unreadable_file_named_directly_is_refused(refusal, name, content):
    assert refusal(name, content).startswith(f"{name}: not a kind of file")


def test_missing_files_and_empty_folders_are_refused(tmp_path):
    for path, message in [(tmp_path / "gone.csv", "cannot read .*gone.csv"), (tmp_path, "no files")]:
        with pytest.raises(KotodbError, match=message):
            list(read_documents([path], ReadOptions()))


def test_names_in_a_zip_from_japanese_windows(read, tmp_path):
    content = zipped({"xxxx.txt": PROSE, "__MACOSX/._a.txt": "x"}).replace(b"xxxx", "表紙".encode("cp932"))
    (document,) = read("a.zip", content)
    assert document.source.name == "a.zip/表紙.txt"
    assert document.source.path == f"{tmp_path.resolve()}/a.zip/表紙.txt"


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl", "a.json", "a.md"])
def test_an_empty_source_yields_one_blank_document(texts, name):
    assert texts(name, "") == [""]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (gzip.compress('{"text": "猫。"}\n{"text": "犬。"}\n'.encode()), ["猫。", "犬。"]),
        ("id,本文\r\n1,猫がいる。\r\n2,犬もいる。\r\n".encode("cp932"), ["猫がいる。", "犬もいる。"]),
        ("性別,Q1\n男,猫がいる。\n女,犬もいる。\n".encode(), ["猫がいる。", "犬もいる。"]),
        ("text\n猫。\n犬。\n".encode(), ["猫。", "犬。"]),
        (
            "猫,犬がいる。\n鳥,魚もいる。\n牛,馬もいる。\n".encode(),
            ["猫,犬がいる。\n鳥,魚もいる。\n牛,馬もいる。\n"],
        ),
    ],
)
def test_standard_input(monkeypatch, content, expected):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    documents = list(read_documents(["-"], ReadOptions()))
    assert [document.text for document in documents] == expected
    assert documents[0].source.path is None


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes")
def test_a_pipe_is_not_a_source_to_replace(tmp_path):
    os.mkfifo(pipe := tmp_path / "63")
    threading.Thread(target=pipe.write_bytes, args=[PROSE.encode()], daemon=True).start()
    (document,) = read_documents([pipe], ReadOptions())
    assert (document.text, document.source.path) == (PROSE, None)


@pytest.mark.parametrize("suffix", ["gz", "zst", "zip"])
def test_a_bomb_is_refused_before_any_document(write, monkeypatch, suffix):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 2**21)
    path = write(f"a.jsonl.{suffix}", PACKERS[suffix](b'{"text": "a"}\n' * 400_000))
    with pytest.raises(KotodbError, match="compression bomb"):
        next(read_documents([path], ReadOptions()))


def test_endless_layers_are_refused(refusal):
    content = b"a"
    for _ in range(limits.MAX_LAYERS + 1):
        content = gzip.compress(content)
    assert "layers" in refusal("a.gz", content)


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.txt", "%s"),
        ("a.jsonl", '{"text": "%s"}'),
        ("a.json", '[{"text": "%s"}]'),
        ("a.csv", 'text\n"%s"'),
        ("a.txt", "<H1>a</H1>\n%s"),
        ("wiki_00", '<doc id="1" title="a">\n%s\n</doc>'),
        ("a.xml", "<mediawiki><page><revision><text>%s</text></revision></page></mediawiki>"),
    ],
)
def test_a_document_past_the_limit_is_refused(texts, refusal, monkeypatch, name, template):
    content = template % ("猫" * 1_000_000)
    assert [len(text) for text in texts(name, content)] == [1_000_000]
    monkeypatch.setattr(limits, "MAX_CHARACTERS", 400_000)
    assert "over the limit" in refusal(name, content)
