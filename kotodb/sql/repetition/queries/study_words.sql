-- The words of the study, commonest first.
select *
from _study_words
order by word_class, cf desc, word, pos, k
