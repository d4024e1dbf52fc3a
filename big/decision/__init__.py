"""Fusion, scores, value of information, decision quality and confidence. No I/O."""
