-- Every pair under each method of $methods. With nothing to go on, a pair scores the threshold itself.
select
    method,
    pair,
    coalesce(score, threshold) as score,
    coalesce(score > threshold, false) as connected,
    threshold
from connect_pairs
cross join _connect_methods
left join connect_scores using (method, pair)
where list_contains($methods, method)
