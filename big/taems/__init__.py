"""TÆMS task structures, their distributions, files and drawings. Knows nothing of shopping."""
