slice_name: Documents with k occurrences, by model
viz_type: echarts_timeseries_line
params:
  viz_type: echarts_timeseries_line
  x_axis: k
  metrics: [documents]
  groupby: [series]
  show_legend: true
  logAxis: true
  truncateXAxis: true
uuid: b0748243-6250-5b8d-87f1-d0246ca4d1f7
dataset_uuid: ffccb4c9-05c2-58b9-b6a7-5563c24bb6fc
version: 1.0.0
