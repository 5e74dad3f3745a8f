"""NPCs who play: sources who answer mail, and rivals who work on the case."""
