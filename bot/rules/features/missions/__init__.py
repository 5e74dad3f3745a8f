"""Missions that run: a GM follows one from their card, or the bot narrates it.

`script` is the data, and `operation` what is stored of it in play. `staging` sets a part and
clears it away, `narrating` follows the branches, and `endings` closes it. `card` and `drafts` are
the GM's. A game subclasses `director.Director`, whose `hooks` say what is particular to it.
"""
