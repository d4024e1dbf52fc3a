"""The exchange of findings with other agents."""
