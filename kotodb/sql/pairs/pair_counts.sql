-- One row for each ordered pair of words seen in adjacent sentences of one paragraph. Nouns, verbs and
-- adjectives count, less stop words, merged by spelling, once a sentence.
--
-- n: Pairs of adjacent sentences with first_word in the earlier and second_word in the later.
select earlier.word as first_word, later.word as second_word, count(*) as n
from _pair_words as earlier
inner join _pair_words as later on later.slot = earlier.slot + 1
group by earlier.word, later.word
