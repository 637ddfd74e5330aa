-- The words that a ranking may show: those of the parts of speech $pos, or if there are none, of all but
-- $hidden_pos. Stop words only with $include_all.
select word_id, word, pos
from _words
where (len(cast($pos as varchar[])) = 0 or list_contains($pos, pos))
    and not list_contains(cast($hidden_pos as varchar[]), pos)
    and ($include_all or word not in (select word from stop_words))
