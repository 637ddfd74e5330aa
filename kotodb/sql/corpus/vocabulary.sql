-- One row for each entry of the user's word lists. Change them with kotodb vocabulary.
--
-- list: keep (words kept whole), synonyms or stop.
-- word: The entry, with character width folded.
-- counted_as: For a synonym, the word that it is merged into; otherwise NULL.
select 'keep' as list, word, cast(null as varchar) as counted_as
from _whole_words
union all
select 'synonyms' as list, variant as word, word as counted_as
from _synonyms
union all
select 'stop' as list, word, cast(null as varchar) as counted_as
from stop_words
-- Unordered, DuckDB 1.4 streams no rows from a union of three whose first table is empty.
order by list, word
