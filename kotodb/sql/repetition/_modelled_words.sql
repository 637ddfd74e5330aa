-- The words to model, and the counts whose probability is wanted. A held-out comparison replaces this.
select word_id, list_transform(range(11), lambda k: {'k': k, 'or_more': k = 10}) as wanted
from _words
