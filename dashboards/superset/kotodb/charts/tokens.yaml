slice_name: Tokens
viz_type: big_number_total
params: {viz_type: big_number_total, metric: occurrences, y_axis_format: ',d'}
uuid: bdf313a7-cb6e-56f5-8015-8ff0685cc3a8
dataset_uuid: c241e6d4-7ed4-54cb-998a-317d24173fb2
version: 1.0.0
