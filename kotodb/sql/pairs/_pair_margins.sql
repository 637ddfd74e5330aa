-- Each word's totals in pair_counts, worked out from sentence sizes without forming the pairs.
--
-- @stored as a sum of as_first, as_second
with sizes as (
    select doc, paragraph, sentence, count(*) as size
    from _pair_words
    group by doc, paragraph, sentence
),

neighbours as (
    select
        here.doc,
        here.sentence,
        coalesce(later.size, 0) as words_after,
        coalesce(earlier.size, 0) as words_before
    from sizes as here
    left join sizes as later
        on later.doc = here.doc and later.paragraph = here.paragraph and later.sentence = here.sentence + 1
    left join sizes as earlier
        on earlier.doc = here.doc
        and earlier.paragraph = here.paragraph
        and earlier.sentence = here.sentence - 1
)

select
    _pair_words.spelling_id,
    cast(sum(neighbours.words_after) as bigint) as as_first,
    cast(sum(neighbours.words_before) as bigint) as as_second
from _pair_words
inner join neighbours on neighbours.doc = _pair_words.doc and neighbours.sentence = _pair_words.sentence
group by _pair_words.spelling_id
