select word_id, word, pos, min(word_id) over (partition by word) as spelling_id
from (select distinct word_id, word, pos from _lexicon)
