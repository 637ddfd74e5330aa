slice_name: Chance of one more occurrence after k
viz_type: echarts_timeseries_line
params:
  viz_type: echarts_timeseries_line
  x_axis: k
  metrics: [mean P(k+1|k)]
  groupby: [word_class]
  show_legend: true
  markerEnabled: true
  truncateXAxis: true
  y_axis_format: .1f
uuid: b1971985-e38b-5074-80e3-8b7f9124be79
dataset_uuid: b51c8a5a-30b9-5376-92de-d411c82d40ea
version: 1.0.0
