slice_name: Top 50 word pairs in adjacent sentences
viz_type: table
params:
  viz_type: table
  query_mode: raw
  all_columns: [word, next_word, n, pmi]
  order_by_cols: ['["pmi", false]']
  row_limit: 50
  show_cell_bars: false
  column_config:
    pmi: {d3NumberFormat: .2f, d3SmallNumberFormat: .2f}
uuid: f474d09c-6847-5471-ab8d-3f32d51b1722
dataset_uuid: 130af883-be01-52fd-92da-cddb0e495137
version: 1.0.0
