"""What the Minister grants, punishes and overrules."""
