-- Occurrences of each form in the corpus.
--
-- @stored as a sum of n
select form_id, count(*) as n
from _tokens
group by form_id
