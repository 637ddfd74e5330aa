-- Counts in sentences, of those that come $step (-1, 0 or 1) after one of their paragraph: x is that the
-- other has an occurrence, and y is having the word. Within one sentence, the words that make up the
-- occurrences are left out.
with uncounted as materialized (
    select doc, case when $step > 0 then min(sentence) else max(sentence) end as sentence
    from _sentences
    where $step <> 0
    group by doc, paragraph
),

units as not materialized (
    select doc, sentence from _sentences anti join uncounted using (doc, sentence)
),

near as materialized (
    select doc, sentence
    from units
    semi join (select doc, cast(sentence + $step as integer) as sentence from occurrences) using (doc, sentence)
),

own_words as (
    select word_id
    from _forms
    where $step = 0 and form_id in (
        select form_id
        from _tokens
        semi join (
            select doc, cast(unnest(range(first_position, last_position + 1)) as integer) as position
            from occurrences
        ) using (doc, position)
        where doc in (select doc from occurrences)
    )
),

-- The pair statistics store most words' sentences, by spelling. Only the rest need their tokens read.
stored as materialized (
    select spelling_id, any_value(word_id) as word_id
    from _words
    where pos in ('名詞', '動詞', '形容詞') and word not in (select word from stop_words)
    group by spelling_id
    having count(*) = 1
),

sentence_words as (
    select word_id, doc, sentence
    from _pair_words
    inner join stored using (spelling_id)
    union all
    select distinct word_id, doc, sentence
    from _tokens
    inner join (
        select form_id, word_id from _forms semi join listed_words using (word_id) anti join stored using (word_id)
    ) using (form_id)
),

by_word as (
    select word_id, count(near.doc) as n_xy, count(*) as n_y
    from sentence_words
    anti join uncounted using (doc, sentence)
    left join near using (doc, sentence)
    group by word_id
)

select
    word_id,
    n_xy,
    (select count(*) from near) as n_x,
    n_y,
    (select count(*) from _sentences) - (select count(*) from uncounted) as n
from by_word
anti join own_words using (word_id)
where n_xy > 0
