"""Pages to offers, listings and reviews. No I/O."""
