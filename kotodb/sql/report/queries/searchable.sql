-- The $top words that the most documents have, symbols aside.
select word_id, word, pos, cf, df
from words
inner join _words using (word, pos)
where word_class <> 'symbol'
order by df desc, cf desc, word, pos
limit $top
