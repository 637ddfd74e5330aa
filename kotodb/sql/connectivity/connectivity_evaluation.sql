-- One row for each trained connectivity method, with its results on the test pairs.
--
-- method: sum, mean, exp, tfidf or combined.
-- accuracy: The share of test pairs judged rightly.
-- accuracy_low: The lower end of a 95% interval, which allows for pairs of one document being alike.
-- accuracy_high: Its upper end.
-- f_connected: The F value with connected pairs as the positives.
-- f_unconnected: The F value with unconnected pairs as the positives.
-- mean_f: The mean of the two.
-- true_positives: Connected pairs judged connected.
-- false_negatives: Connected pairs judged unconnected.
-- false_positives: Unconnected pairs judged connected.
-- true_negatives: Unconnected pairs judged unconnected.
-- s: The weight added to each word's count; NULL if the method has none.
-- t: The weight added to each word pair's count; NULL if the method has none.
-- threshold: A pair is connected when its score is above this.
with by_document as (
    select
        method,
        count(*) as pairs,
        count(case when label = connected then 1 end) as correct,
        count(case when label and connected then 1 end) as tp,
        count(case when not label and connected then 1 end) as fp
    from connectivity_test_scores
    group by method, first_doc_id
),

totals as (
    select
        method,
        count(*) as documents,
        sum(pairs) as n,
        sum(correct) / sum(pairs) as accuracy,
        sum(tp) as tp,
        sum(fp) as fp,
        sum(correct - tp) as tn,
        sum(pairs - correct - fp) as fn,
        sum(correct * correct) as correct_squares,
        sum(correct * pairs) as products,
        sum(pairs * pairs) as pair_squares
    from by_document
    group by method
),

measures as (
    select
        *,
        2 * tp / nullif(2 * tp + fp + fn, 0) as f_connected,
        2 * tn / nullif(2 * tn + fp + fn, 0) as f_unconnected,
        -- How many independent pairs would give the variance that is seen between documents.
        least(n, coalesce(
            accuracy * (1 - accuracy) * n * n * (documents - 1) / documents / nullif(
                greatest(correct_squares - 2 * accuracy * products + accuracy * accuracy * pair_squares, 0), 0
            ),
            n
        )) as effective_n
    from totals
),

wilson as (
    select
        *,
        (effective_n * accuracy + 1.9208) / (effective_n + 3.8416) as centre,
        1.96 * sqrt(effective_n * accuracy * (1 - accuracy) + 0.9604) / (effective_n + 3.8416) as margin
    from measures
)

select
    wilson.method,
    wilson.accuracy,
    greatest(wilson.centre - wilson.margin, 0) as accuracy_low,
    least(wilson.centre + wilson.margin, 1) as accuracy_high,
    wilson.f_connected,
    wilson.f_unconnected,
    (wilson.f_connected + wilson.f_unconnected) / 2 as mean_f,
    cast(wilson.tp as bigint) as true_positives,
    cast(wilson.fn as bigint) as false_negatives,
    cast(wilson.fp as bigint) as false_positives,
    cast(wilson.tn as bigint) as true_negatives,
    connectivity_methods.s,
    connectivity_methods.t,
    connectivity_methods.threshold
from wilson
inner join connectivity_methods on connectivity_methods.method = wilson.method
