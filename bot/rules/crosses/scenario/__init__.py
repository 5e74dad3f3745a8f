"""What is prepared ahead: the starter campaign, the GM's drafts, and their story file."""
