-- The baseline: the cosine of two sentences' words, each once, weighted by idf in the counted documents.
with weights as materialized (
    select unit, word, ln((documents + 1) / (coalesce(df, 0) + 0.5)) ** 2 as square
    from connect_unit_words
    left join _connect_word_counts using (word)
    cross join _connect_totals
    where unit in (select first_unit from connect_pairs union select second_unit from connect_pairs)
),

lengths as (
    select unit, sqrt(list_sum(list_sort(list(square)))) as length
    from weights
    group by unit
),

shared as (
    select pair, list_sum(list_sort(list(earlier.square))) as product
    from connect_pairs
    inner join weights as earlier on earlier.unit = first_unit
    inner join weights as later on later.unit = second_unit and later.word = earlier.word
    group by pair
)

select 'tfidf' as method, pair, coalesce(product, 0) / earlier.length / later.length as score
from connect_pairs
inner join lengths as earlier on earlier.unit = first_unit
inner join lengths as later on later.unit = second_unit
left join shared using (pair)
