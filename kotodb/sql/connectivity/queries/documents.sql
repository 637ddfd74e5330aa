-- The documents in an order that depends on their ids alone. Of a corpus with more than $tokens, only the
-- first ones are sampled, and only the opening of each, so that a few long ones cannot fill the sample.
with sizes as (
    select doc, if(sum(count(*)) over () > $tokens, least(count(*), $tokens // 250), count(*)) as tokens
    from _tokens
    group by doc
)

select doc, doc_id, tokens, row_number() over shuffled as place
from _documents
inner join sizes using (doc)
window shuffled as (order by md5(doc_id), doc_id)
qualify sum(tokens) over shuffled <= $tokens
