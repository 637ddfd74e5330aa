-- The methods, the paper's first.
select *
from connectivity_evaluation
order by list_position(['sum', 'mean', 'exp', 'tfidf', 'combined'], method)
