-- $top words: those in $charted, then those that the most documents have, symbols aside.
select word_id, word, pos, cf, df, word in (select unnest(cast($charted as varchar[]))) as is_charted
from words
inner join _words using (word, pos)
where word_class <> 'symbol'
order by is_charted desc, df desc, cf desc, word, pos
limit $top
