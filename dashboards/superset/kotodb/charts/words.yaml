slice_name: Distinct words
viz_type: big_number_total
params: {viz_type: big_number_total, metric: words, y_axis_format: ',d'}
uuid: 58247167-a434-5ea7-9958-149da6fd5556
dataset_uuid: c241e6d4-7ed4-54cb-998a-317d24173fb2
version: 1.0.0
