"""What every campaign has, whichever game it plays. Each is a set of rules on the kernel.

lifecycle, arrival, succession          starting, pausing, ending, importing, and who the GM is
roster, door, characters, substitutes   joining, leaving, and who plays whom
mail, replies, cells, live_talk, speech   writing and speaking to each other
waiting, attention, next_moves, away, pace   what play waits for, and who is told
desk, overrule, fields, house_tables, notes, debrief   the GM's tools
story, announcements, addressees, handouts   what the GM prepares and hands out
delivery                                messages that cannot get through
tracker, fights, maps, templates        turn order, effects and the grid, for games with fights
"""
