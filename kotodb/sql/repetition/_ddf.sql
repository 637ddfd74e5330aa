-- Documents in which a word occurs exactly k times, for the k that occur.
--
-- @stored as a sum of ddf
select word_id, tf as k, count(*) as ddf
from _term_frequency
group by word_id, tf
