-- The $top commonest classes.
select * exclude (is_current)
from substrings
order by cf desc, substring
limit $top
