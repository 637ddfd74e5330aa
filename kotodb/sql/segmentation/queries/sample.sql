-- The documents that the segmenter is fitted on: the first $each tokens of each, in a seeded order, until
-- there are $total.
with sizes as (
    select doc, count(*) as tokens, max(sentence) as sentences
    from _tokens
    where position <= $each
    group by doc
)

select
    doc,
    fold,
    sentences,
    cast(row_number() over (order by draw) - 1 as integer) as number
from _document_halves
inner join sizes using (doc)
qualify sum(tokens) over (order by draw) <= $total
