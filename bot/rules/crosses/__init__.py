"""Crosses: play-by-mail espionage with sealed wagers. Where each part of the rulebook lives:

- The basic rules: mail is `features.mail`; `agents.briefing`, and warnings in `agents.discipline`
- The object, and player to player contracts: `missions.offers`, `claims`, `endings`
- Crossing X: `crossing.reports`, `crossing.tally`
- Governments, Professions: `agents.builder`, `agents.creation`
- Combat, Hackery, Confusion, Theft: `wagers.attacks`, `contests`, `outcomes`, `standing_orders`
- Items: `items.gear`; taps, bugs and the computer's database are in `intelligence`
- Skills and specials, Disadvantages: `sheet`, with costs in `tables` and `agents.experience`

`cases` makes and runs a case, `playing` has the NPCs who play in it, and `happenings` is how those
two hear of the rules. `scenario` is what a GM hands out, `models` what is stored of wagers and
missions, and `views` what is shown. `items.papers` makes goods of handouts, and
`agents.departure` settles for whoever goes.

A move's `needs`, `when` and suggestions rest only on what its maker may know.
"""
