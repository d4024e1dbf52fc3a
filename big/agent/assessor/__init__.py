"""The task assessor: turns open uncertainties into methods, each with its worth."""
