"""Chapter 5: fights, weapons and what they do."""
