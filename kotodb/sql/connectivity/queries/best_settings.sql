-- For each method in connect_scores, the s, t and threshold with the highest mean F on connect_pairs.
-- Every cut between two scores is tried; a pair without a score is unconnected under all of them.
-- Ties go to the heavier smoothing and the higher threshold.
with classes as (
    select count(*) filter (label) as positives, count(*) filter (not label) as negatives
    from connect_pairs
),

cuts as (
    select
        method,
        s,
        t,
        score,
        coalesce(lead(score) over downward, score - 1) as next_score,
        sum(label::integer) over downward as tp,
        row_number() over downward as accepted
    from connect_scores
    inner join connect_pairs using (pair)
    window downward as (partition by method, s, t order by score desc rows unbounded preceding)
),

measured as (
    select
        method,
        s,
        t,
        (score + next_score) / 2 as threshold,
        tp / (positives + accepted)
        + (negatives - accepted + tp) / (2 * negatives + positives - accepted) as mean_f
    from cuts
    cross join classes
    -- Scores that differ only by rounding are one score.
    where score - next_score > 1e-12 * abs(score)
)

select method, best.s, best.t, best.threshold, best.mean_f as tuning_mean_f
from (
    select method, max({'mean_f': mean_f, 's': s, 't': t, 'threshold': threshold}) as best
    from measured
    group by method
)
