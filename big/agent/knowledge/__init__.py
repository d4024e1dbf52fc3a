"""The knowledge sources. Each subscribes to the blackboard, and posts what follows from its matches."""
