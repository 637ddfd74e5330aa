-- n1: the counted sentences that have each word.
select cast(row_number() over (order by count(*) desc, word) as integer) as word_id, word, count(*) as n1
from connect_unit_words
inner join connect_units using (unit)
inner join connect_parts using (doc)
where part = 'counting'
group by word
