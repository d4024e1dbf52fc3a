"""From the words of a request to its targets, requirements and preferences."""
