"""How words repeat within documents: the models of Katz and Xu, and what follows from them."""

MODELS = ("poisson", "katz2", "katz3", "xu", "pooled")
"""In the order in which the SQL files list them."""
