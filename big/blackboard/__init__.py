"""A typed graph of facts and evidence, with standing queries and the event log."""
