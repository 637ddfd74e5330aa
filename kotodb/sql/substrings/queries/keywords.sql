-- The $top keywords, ordered by both how often and how reliably they repeat.
select * exclude (is_current)
from substring_keywords
where is_new_word or not $only_new_words
order by df2 * adaptation desc, substring
limit $top
