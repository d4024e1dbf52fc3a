"""From the words of an offer to whether it is what was asked for."""
