"""`auto_forecast`. Start at `forecast.py` for its interface, and at `model.py` for its method."""
