"""The task assessor, the executor and the knowledge sources that join the parts."""
