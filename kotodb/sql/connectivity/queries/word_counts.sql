-- n1 and df: the counted sentences, and documents, that have each word.
select
    cast(row_number() over (order by count(*) desc, word) as integer) as word_id,
    word,
    count(*) as n1,
    count(distinct doc) as df
from connect_unit_words
inner join connect_units using (unit)
inner join connect_parts using (doc)
where part = 'counting'
group by word
