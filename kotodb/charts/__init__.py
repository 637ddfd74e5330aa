"""Each chart once, as Vega-Lite: the report draws it in the browser, and `--plot` into a file."""
