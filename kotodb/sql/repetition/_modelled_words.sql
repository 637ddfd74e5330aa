-- The words to model, each with the highest k that is wanted. A held-out comparison replaces this.
select word_id, 10 as last_k
from _words
