-- A few words that someone who typed $text may have meant.
select word
from words
where word_class <> 'symbol'
    and (contains(lower(word), lower($text)) or (length(word) > 1 and levenshtein(word, $text) <= 1))
group by word
order by lower(word) = lower($text) desc, contains(word, $text) desc, sum(cf) desc, word
limit 5
