-- The pooled model's steps, each with sums over all the k of earlier steps.
select
    -- One key for both, or the planner joins on the step alone and multiplies the rows.
    100 * pool + step as cell,
    first_k,
    stop_chance,
    rare_gamma,
    coalesce(sum((next_k - first_k) * stop_chance) over earlier, 0) as earlier_stops,
    coalesce(sum((next_k - first_k) * ln(1 - stop_chance)) over earlier, 0) as ln_earlier
from _pooled_steps
window earlier as (partition by pool order by step rows between unbounded preceding and 1 preceding)
