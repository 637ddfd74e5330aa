-- The rows of connectivity_test_scores.
with named as (
    select unit, doc_id, sentence
    from connect_units
    inner join connect_documents using (doc)
)

select method, earlier.doc_id, earlier.sentence, later.doc_id, later.sentence, label, score, connected
from connect_verdicts
inner join connect_pairs using (pair)
inner join named as earlier on earlier.unit = first_unit
inner join named as later on later.unit = second_unit
order by method, pair
