-- The parameters of each of $words, beside each model's fit by k.
select katz.*, fit.model, fit.k, fit.probability, fit.expected, fit.observed
from (select * from katz where list_contains($words, word)) as katz
inner join (select * from model_fit where list_contains($words, word)) as fit
    on fit.word = katz.word and fit.pos = katz.pos
where $pos is null or katz.pos = $pos
