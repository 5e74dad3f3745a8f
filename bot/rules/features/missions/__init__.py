"""Missions that run: a GM follows one from their card, or the bot narrates it.

`script` is the data, and `operation` what is stored of it in play. `staging` sets a part and
clears it away, `narrating` follows the branches, and `endings` closes it. `steering`, `drafts`
and `branches` are the GM's. A game subclasses `director.Director`, and supplies its `hooks`.
"""
