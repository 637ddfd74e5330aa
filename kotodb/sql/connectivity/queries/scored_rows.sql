-- The user's pairs, in their order.
select first, second, score, connected
from connect_input
inner join connect_verdicts using (pair)
order by pair
