"""Chapter 4: gear and money."""
