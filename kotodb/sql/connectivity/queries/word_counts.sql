-- n1 and df: the counted sentences, and documents, that have each word.
with by_document as (
    select word, count(*) as sentences
    from connect_unit_words
    inner join connect_units using (unit)
    inner join connect_parts using (doc)
    where part = 'counting'
    group by word, doc
)

select
    cast(row_number() over (order by sum(sentences) desc, word) as integer) as word_id,
    word,
    cast(sum(sentences) as bigint) as n1,
    count(*) as df
from by_document
group by word
