-- ddf(k) added up over the words of each pool.
--
-- @stored whole
select pool, df1 <= 10 as is_rare, k, cast(sum(ddf) as bigint) as ddf
from _ddf
inner join _word_counts on _word_counts.word_id = _ddf.word_id
group by pool, df1 <= 10, k
