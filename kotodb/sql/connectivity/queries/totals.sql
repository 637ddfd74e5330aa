-- The paper's N1, V1, N2 and V2.
select *
from (select cast(sum(n1) as double) as words, count(*) as distinct_words from _connect_words)
cross join (select cast(sum(n2) as double) as pairs, count(*) as distinct_pairs from _connect_pairs)
