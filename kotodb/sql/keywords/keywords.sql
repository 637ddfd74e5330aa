-- One row for each document and each noun or compound noun in it, ranked as a keyword. Filter on doc_id
-- for a quick answer; any other question reads the whole corpus.
--
-- rank: 1 for the document's best keyword. Equal scores go by first sentence, then by spelling.
-- keyword: A run of nouns, such as 本能寺, with character width folded.
-- score: Grows with repetition in the document, rarity in the corpus and an early first mention.
-- tf: Occurrences in the document, not counting those inside a longer compound.
with scored as (
    -- Rounded, so that the order in which threads add numbers cannot break a tie.
    select doc_id, keyword, tf, first_sentence, round(weight * (1 + bonus / first_sentence), 6) as score
    from _keyword_candidates
    cross join _keyword_position
)

select
    doc_id,
    cast(row_number() over (partition by doc_id order by score desc, first_sentence, keyword) as integer) as rank,
    keyword,
    score,
    tf
from scored
