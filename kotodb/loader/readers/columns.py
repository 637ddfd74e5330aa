"""Which column is the text, the id and the title, and what the others are called."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from kotodb.errors import KotodbError

# A name in an earlier group wins, so that `text` beside `comment` needs no option.
TEXT_NAMES = [
    {"text", "テキスト", "本文"},
    {"body", "content", "contents", "fulltext", "文章", "記事本文", "自由記述", "自由回答", "自由意見"},
    {"sentence", "document", "article", "paragraph", "comment", "comments", "review", "message", "answer"}
    | {"response", "tweet", "文", "文書", "記事", "内容", "回答", "回答内容", "コメント", "レビュー", "感想"}
    | {"意見", "ご意見", "発言", "発言内容", "口コミ"},
]
ID_NAMES = [{"docid", "documentid", "文書id"}, {"id"}]
TITLE_NAMES = [{"title", "タイトル"}, {"題名", "表題", "標題", "見出し", "件名"}]
_NOT_PROSE = re.compile(r"\S*(://|@)[!-~]*|[\W\d_年月日時分秒]*|[!-~]*")
_SENTENCE_LIKE = re.compile(
    r"[。、！？，．]|[一-龠ァ-ー][をがはにの]\w.*[ぁ-ん]|(です|ます|した|ない|しい|った)$|\w \w+ \w+ \w"
)


def fold(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff\u200b]", "", unicodedata.normalize("NFKC", name).casefold())


def listing(names: Iterable[str]) -> str:
    shown = [" ".join(name.split())[:40] for name in names]
    return ", ".join(shown[:30]) + (f" and {len(shown) - 30} more" if len(shown) > 30 else "")


def usual(names: Collection[str], groups: Sequence[set[str]]) -> list[str]:
    """The columns with a name from the first group that has any."""
    folded = {name: fold(name) for name in names}
    return next((found for group in groups if (found := [n for n in names if folded[n] in group])), [])


def named(wanted: str, names: Collection[str], place: str) -> str:
    """The column that the user means, whatever its letter case and width."""
    found = [wanted] if wanted in names else usual(names, [{fold(wanted)}])
    if len(found) != 1:
        raise KotodbError(f"{place}: no column named {wanted!r}; the columns are {listing(names)}")
    return found[0]


def _is_prose(values: list[Any]) -> bool:
    texts = [value.strip()[:200] for value in values if isinstance(value, str) and value.strip()]
    worded = [text for text in texts if not _NOT_PROSE.fullmatch(text)]
    sentences = sum(len(text) >= 30 or bool(_SENTENCE_LIKE.search(text)) for text in worded)
    return sentences > 0 and sentences * 4 >= len(texts)


def text_column(names: Collection[str], sample: list[dict[str, Any]], place: str) -> str:
    found = usual(names, TEXT_NAMES[:2])
    if not found:
        taken = usual(names, ID_NAMES) + usual(names, TITLE_NAMES)
        others = [name for name in names if name not in taken]
        prose = [name for name in others if _is_prose([record.get(name) for record in sample])]
        # 回答 may hold a choice from a list, with the writing in another column.
        found = usual(prose or others, TEXT_NAMES) or prose or (others if len(names) == 1 else [])
    if len(found) != 1:
        raise KotodbError(f"{place}: choose the text column with --text; the columns are {listing(names)}")
    return found[0]


def unique(names: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
    """Names that SQL can tell apart: none blank or reserved, and no two equal ignoring case."""
    cleaned = [" ".join(name.replace("\0", " ").replace("\ufeff", " ").split()) for name in names]
    own = {name.casefold() for name in cleaned}
    taken = set(reserved)
    result = []
    for position, name in enumerate(cleaned, 1):
        base = candidate = name or f"column_{position}"
        suffix = 1
        while candidate.casefold() in taken or (candidate != name and candidate.casefold() in own):
            suffix += 1
            candidate = f"{base}_{suffix}"
        taken.add(candidate.casefold())
        result.append(candidate)
    return result


def metadata_names(names: Iterable[str]) -> list[str]:
    return unique(names, reserved=("doc_id", "title"))
