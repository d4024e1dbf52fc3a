"""Plain typed facts that every part shares. No I/O."""
