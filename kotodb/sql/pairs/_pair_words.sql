-- The words of each sentence that count in pairs: _sentence_words less the stop words.
-- slot numbers the sentences with a gap between paragraphs: adjacent ones are in consecutive slots.
with spellings as (
    select word_id as spelling_id, word
    from _words
    where not exists (select 1 from stop_words where stop_words.word = _words.word)
)

select
    _sentence_words.doc,
    _sentence_words.paragraph,
    _sentence_words.sentence,
    _sentence_words.doc * 4294967296 + _sentence_words.paragraph + _sentence_words.sentence as slot,
    _sentence_words.spelling_id,
    spellings.word
from _sentence_words
inner join spellings on spellings.spelling_id = _sentence_words.spelling_id
