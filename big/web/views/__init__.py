"""Stored runs in the shapes that the page draws. The server and the report share them."""
