"""BIG in a browser: a server for the page in `static`, and the same page as one file."""
