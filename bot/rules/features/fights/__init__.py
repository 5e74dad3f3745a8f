"""What stands on the tracker, for every game that has one.

fight, cards            the order of a fight, and how it is shown
effects, afflicting     what modifies rolls; putting it on people and taking it off
order, deadline         changing who acts when; turns that run out
casting, encounters     groups of NPCs; whole fights, ready or saved
"""
