-- Deals the documents into $folds folds, and each fold into batches of about $tokens.
with sizes as (
    select doc, count(*) as tokens, max(sentence) as sentences
    from _tokens
    group by doc
),

dealt as (
    select sizes.*, row_number() over (order by md5(doc_id), doc_id) as place, place % $folds as fold
    from _documents
    inner join sizes using (doc)
)

select *, (sum(tokens) over (partition by fold order by doc) - tokens) // $tokens as batch
from dealt
