"""The GM's hand: overruling, a campaign's life, stories and the debrief."""
