-- The documents in an order that depends on their ids alone, and how many tokens come before each.
with sizes as (
    select doc, count(*) as tokens
    from _tokens
    group by doc
)

select
    doc,
    doc_id,
    row_number() over shuffled as place,
    sum(tokens) over shuffled - tokens as tokens_before
from _documents
inner join sizes using (doc)
window shuffled as (order by md5(doc_id), doc_id)
