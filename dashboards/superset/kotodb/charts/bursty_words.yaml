slice_name: Top 50 bursty content words
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [word, cf, df, residual_idf]
  order_by_cols: ['["residual_idf", false]']
  row_limit: 50
  show_cell_bars: false
  column_config:
    residual_idf: {d3NumberFormat: .2f, d3SmallNumberFormat: .2f}
  adhoc_filters:
  - {expressionType: SQL, clause: WHERE, sqlExpression: word_class = 'content' and not is_stop_word and df >=
      3}
uuid: 0ec8e838-c9d5-5d85-aaac-88a0a3979616
dataset_uuid: c241e6d4-7ed4-54cb-998a-317d24173fb2
version: 1.0.0
