-- The $links pairs among $words that share sentences most, by Jaccard's coefficient. A pair must be among
-- the $degree strongest of both its words, or a few common words would gather every link.
with chosen as materialized (
    select distinct spelling_id, word from _words where word in (select unnest(cast($words as varchar[])))
),

mentions as materialized (
    select doc, sentence, spelling_id
    from _sentence_words
    where spelling_id in (select spelling_id from chosen)
),

together as materialized (
    select one.spelling_id as one_id, other.spelling_id as other_id, count(*) as sentences
    from mentions as one
    inner join mentions as other using (doc, sentence)
    group by all
),

totals as (
    select spelling_id, word, sentences
    from together
    inner join chosen on spelling_id = one_id
    where one_id = other_id
),

strongest as materialized (
    select
        one.word as first,
        other.word as second,
        together.sentences as shared_sentences,
        one.sentences as first_sentences,
        other.sentences as second_sentences,
        shared_sentences / (first_sentences + second_sentences - shared_sentences) as jaccard
    from together
    inner join totals as one on one.spelling_id = one_id
    inner join totals as other on other.spelling_id = other_id
    where one_id <> other_id and together.sentences > 1
    qualify row_number() over (partition by one.word order by jaccard desc, other.word) <= $degree
)

select *
from strongest
where first < second and (second, first) in (select (first, second) from strongest)
order by jaccard desc, first, second
limit $links
