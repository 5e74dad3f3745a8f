"""A scripted game for each ruleset, in a module named after its key.

`opening(stage)` gets a game under way, and is where the browser demo hands over.
`ending(stage)` plays on from there, for `--print`.
"""
