"""Measurements of BIG. Each module runs with `python -m benchmarks.NAME`."""
