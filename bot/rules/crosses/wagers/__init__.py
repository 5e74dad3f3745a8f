"""Combat, hacks, confusion and theft, from the sealing to the outcome."""
