"""Danger Agents, by Zak Arntson. Where each part of the rulebook lives:

- Agency, Agents: `agents.creation`, with the scores and Signatures in `sheet`
- Starting the Mission: `mission.briefings`, `mission.insertions`
- Event: `events.opening`, `events.declaring`
- Signature: `agents.signatures`
- Complication, Special Sixes Rule: `events.dice`
- Challenge: `events.challenges`, with its price in `events.terms`, whose move it is in
  `events.turns`, and the standing pass in `events.passing`
- Spending Points, Using a Bond: `events.spending`
- Mission Points: `events.settling`, `mission.points`
- Earning Points: `agents.buying`
- Agent Death: `events.settling`, `agents.death`
- Ending the Game: `mission.overdrive`, and the GM's last word in `mission.overrule`
- Bonds: `agents.bonds`; they are rolled like events

`models` is what is stored of a mission, `tables` the figures and settings, and `views` what is
shown: the event's card, the scoreboard, the sheet, the Bonds, the recap and the desk. `moves` is
what `/play` offers, `mission.waits` whom play waits for between rolls, and `rooms` where typed
words may show.
"""
