-- One row for each occurrence of a word, punctuation included.
--
-- position: The token's number in its document, from 1.
-- surface: The token as it stands in the text, with character width folded.
-- lemma: UniDic's lemma, which merges spellings (返る for 帰る) and writes names in katakana.
-- subpos: UniDic's second level, such as 固有名詞 or 数詞; NULL when it has none.
-- inflection: The inflected form, such as 連用形-一般; NULL for words that do not inflect.
select
    _documents.doc_id,
    _tokens.paragraph,
    _tokens.sentence as sentence_id,
    _tokens.position,
    _forms.surface,
    _words.word,
    _forms.lemma,
    _words.pos,
    nullif(_forms.subpos, '') as subpos,
    nullif(_forms.inflection, '') as inflection
from _tokens
inner join _forms on _forms.form_id = _tokens.form_id
inner join _words on _words.word_id = _forms.word_id
inner join _documents on _documents.doc = _tokens.doc
