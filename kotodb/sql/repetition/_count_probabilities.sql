-- Each model's P(tf = k) for each word, where the last k stands for that many or more.
with reached as (
    select
        *,
        coalesce(1 - sum(exp(ln_poisson)) over below, 1) as poisson_reach,
        coalesce(product(katz2) over below, 1) as katz2_reach,
        coalesce(product(katz3) over below, 1) as katz3_reach,
        coalesce(product(xu) over below, 1) as xu_reach,
        coalesce(product(pooled) over below, 1) as pooled_reach
    from _repeat_chances
    window below as (partition by word, pos order by k rows between unbounded preceding and 1 preceding)
)

select
    word_id,
    word,
    pos,
    k,
    last_k,
    documents,
    df1,
    case
        when k < last_k then exp(ln_poisson)
        when poisson_reach > 1e-9 then poisson_reach
        -- So small a remainder is rounding error; the tail is then all but geometric.
        else exp(ln_poisson) / (1 - poisson_rate / (k + 1))
    end as poisson,
    katz2_reach * case when k < last_k then 1 - katz2 else 1 end as katz2,
    katz3_reach * case when k < last_k then 1 - katz3 else 1 end as katz3,
    xu_reach * case when k < last_k then 1 - xu else 1 end as xu,
    pooled_reach * case when k < last_k then 1 - pooled else 1 end as pooled
from reached
