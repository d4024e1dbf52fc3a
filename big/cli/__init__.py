"""The `big` command: a thin face on the Python API."""
