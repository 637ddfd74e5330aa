slice_name: Commonest content words
viz_type: echarts_timeseries_bar
params:
  viz_type: echarts_timeseries_bar
  x_axis: word
  metrics: [occurrences]
  adhoc_filters:
  - {expressionType: SQL, clause: WHERE, sqlExpression: word_class = 'content' and not is_stop_word}
  row_limit: 15
  order_desc: true
  x_axis_sort: occurrences
  x_axis_sort_asc: true
  orientation: horizontal
  show_legend: false
uuid: e223142d-f1df-5a2c-8b0a-74d70dc5f202
dataset_uuid: c241e6d4-7ed4-54cb-998a-317d24173fb2
version: 1.0.0
