"""What every campaign has, whichever game it plays. Each is a set of rules on the kernel.

lifecycle, arrival, succession   starting, pausing, ending, importing, and who the GM is
roster, mail                     joining and leaving; writing to each other
desk, overrule, fields, house_tables, debrief   the GM's tools
delivery                         messages that cannot get through
tracker, fights, maps, templates   turn order, effects and the grid, for games with fights
"""
