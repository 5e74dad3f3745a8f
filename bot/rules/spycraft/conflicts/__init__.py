"""Chapter 6: chases and hacks."""
