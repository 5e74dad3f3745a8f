"""Chapter 2: skill checks, and the legwork that has rules of its own."""
