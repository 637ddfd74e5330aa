-- n2: the counted pairs of adjacent sentences that have each ordered pair of words.
with counted as materialized (
    select unit, has_next, word_id
    from connect_unit_words
    inner join connect_units using (unit)
    inner join connect_parts using (doc)
    inner join _connect_word_counts using (word)
    where part = 'counting'
)

select earlier.word_id as first_id, later.word_id as second_id, cast(count(*) as integer) as n2
from counted as earlier
inner join counted as later on later.unit = earlier.unit + 1
where earlier.has_next
group by earlier.word_id, later.word_id
