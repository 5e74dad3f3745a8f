"""Handouts: the papers that a story turns on.

`models` is what is stored. `folder` is who holds what, and all that a game needs to trade or steal
one. `making` is the GM's side, `giving` and `drops` the players', and `trace` how one travelled.
"""
