-- The nouns, verbs and adjectives of each sentence, merged by spelling, each once. Stop words included.
--
-- @stored by paragraph
with counted_forms as (
    select _forms.form_id, _words.spelling_id
    from _forms
    inner join _words on _words.word_id = _forms.word_id
    where _words.pos in ('名詞', '動詞', '形容詞')
)

select distinct _tokens.doc, _tokens.paragraph, _tokens.sentence, counted_forms.spelling_id
from _tokens
inner join counted_forms on counted_forms.form_id = _tokens.form_id
