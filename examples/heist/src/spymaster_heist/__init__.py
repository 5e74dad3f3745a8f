"""Heist: a crew robs one target after another, and one of them informs for the police.

jobs, alibis            the rules
models, sheet, tables   what is stored, and what a GM may change
views                   what people are shown
ruleset, cogs, scene    what Spymaster loads: the game, its commands and its demo
"""
