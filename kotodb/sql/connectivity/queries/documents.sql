-- The documents in an order that depends on their ids alone. Of a corpus with more than $tokens, only the
-- first ones are sampled, and only the opening of each, so that a few long ones cannot fill the sample.
with sizes as (
    select doc, count(*) as tokens, max(sentence) as sentences
    from _tokens
    where position <= (select if(count(*) > $tokens, $tokens // 250, $tokens) from _tokens)
    group by doc
)

select doc, doc_id, tokens, sentences, row_number() over shuffled as place
from _documents
inner join sizes using (doc)
window shuffled as (order by md5(doc_id), doc_id)
qualify sum(tokens) over shuffled <= $tokens
