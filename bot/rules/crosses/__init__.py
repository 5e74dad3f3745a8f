"""Crosses: play-by-mail espionage with sealed wagers. Where each part of the rulebook lives:

- The basic rules: mail is `features.mail`; `agents.briefing`, and warnings in `agents.discipline`
- The object: `missions.offers`, `missions.card`, `missions.claims`, `missions.endings`
- Crossing X: `crossing.reports`, `crossing.tally`
- Governments, Professions: `agents.builder`, `agents.creation`
- Combat, Hackery, Confusion, Theft: `wagers.attacks`, `wagers.contests`, `wagers.outcomes`, with
  `wagers.hacks` for what a hack finds and `wagers.standing_orders` for an absent defender
- Player to player contracts: `missions.contracts`
- Items: `items.shop`, `items.gear`; taps, bugs and the computer's database are in `intelligence`
- Skills and specials, Disadvantages: `sheet`, with costs in `agents.points` and `agents.experience`

`models` is what is stored of wagers and missions, `tables` the figures and settings, `scenario`
the starter campaign and the GM's drafts, and `views` what is shown: files, the sheet, the desk and
`/play`. `items.papers` makes goods of handouts, and `agents.npcs` readies the GM's own agents.
`missions.idleness` tells the GM who needs work, and `agents.departure` settles for whoever goes.
"""
