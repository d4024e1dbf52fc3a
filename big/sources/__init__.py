"""What to ask a site or an API, and how to read its reply. No I/O."""
