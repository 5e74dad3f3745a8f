"""A grid for a fight, on which each viewer sees only what they may know.

squares, terrain, layouts   a square's name; what stands on it; a grid as people type it
board                       the stored maps and tokens
sight, routes               distance, cover, lines of fire and blasts; the cost of walking
moving, editing, views      what players do; what the GM does; what each is shown
"""
