"""Rebuilds the models that BIG ships. Each module runs with `python -m training.NAME DATA_FOLDER`."""
