-- The paper's N1, V1, N2 and V2, and the number of counted documents.
select *
from (select cast(sum(n1) as double) as words, count(*) as distinct_words from _connect_word_counts)
cross join (select cast(sum(n2) as double) as pairs, count(*) as distinct_pairs from _connect_pair_counts)
cross join (select count(*) as documents from connect_parts where part = 'counting')
