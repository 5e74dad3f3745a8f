"""Combat: initiative, action points, attacks, range and hit points."""
