"""The model that reads a product page's small print."""
