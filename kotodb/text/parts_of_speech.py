"""UniDic's top-level parts of speech."""

from collections.abc import Sequence

from kotodb.checks import one_of

GRAMMAR = ("助詞", "助動詞", "接続詞", "代名詞", "連体詞", "補助記号", "記号", "空白")
TAGS = ("名詞", "動詞", "形容詞", "形状詞", "副詞", "感動詞", "接頭辞", "接尾辞", *GRAMMAR)


def chosen_tags(typed: str | Sequence[str]) -> list[str]:
    return [one_of(TAGS, tag, "part of speech") for tag in ([typed] if isinstance(typed, str) else typed)]
