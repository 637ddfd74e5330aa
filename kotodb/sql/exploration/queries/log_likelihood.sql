-- Adds Dunning's G² to `counts`, where of n units n_x have one property, n_y another, and n_xy both.
-- It is negative where n_xy is below what chance would give.
with cells as (
    select
        *,
        cast(n_xy as double) * n as scaled,
        cast(n_x as double) * n_y as expected,
        n - n_x - n_y + n_xy as neither
    from counts
)

select
    * exclude (scaled, expected, neither),
    sign(scaled - expected) * 2 * abs(
        coalesce(n_xy * ln(nullif(n_xy, 0) / expected * n), 0)
        + coalesce((n_x - n_xy) * ln(nullif(n_x - n_xy, 0) / n_x * n / (n - n_y)), 0)
        + coalesce((n_y - n_xy) * ln(nullif(n_y - n_xy, 0) / n_y * n / (n - n_x)), 0)
        + coalesce(neither * ln(nullif(neither, 0) / (n - n_x) * n / (n - n_y)), 0)
    ) as log_likelihood
from cells
