-- Up to $each occurrences of every word of report_words, each in a sentence of its own, from the documents
-- that use the word most.
with places as (
    -- Ties go by a hash of the id: by the id itself, the first documents would give every example.
    select doc, row_number() over (order by md5_number(doc_id), doc_id) as place from _documents
),

best as (
    select word_id, unnest(arg_max(doc, cast(tf as bigint) * 4294967296 - place, $each)) as doc
    from _term_frequency
    inner join places using (doc)
    where word_id in (select word_id from report_words)
    group by word_id
),

wanted as (
    select word_id, doc, form_id from best inner join _forms using (word_id)
),

in_sentences as (
    select word_id, doc, paragraph, sentence, min(position) as position
    from _tokens
    inner join wanted using (doc, form_id)
    group by all
),

numbered as (
    select *, row_number() over (partition by word_id, doc order by position) as turn
    from in_sentences
)

select word_id, doc, paragraph, sentence, position
from numbered
inner join places using (doc)
qualify row_number() over (partition by word_id order by turn, place) <= $each
