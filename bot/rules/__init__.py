"""The rules of play: pure functions of a campaign, a time and dice."""
