"""Danger Agents, by Zak Arntson. Where each part of the rulebook lives:

- Agency, Agents: `agents`, with the scores and Signatures in `sheet`
- Starting the Mission, Ending the Game: `missions`, `insertions`; the GM's last word in `overrule`
- Event: `opening`, `declaring`, and its one message in `card`
- Signature: `signatures`
- Complication, Special Sixes Rule: `dice`
- Challenge: `challenges`, with its price in `terms` and whose move it is in `turns`
- Spending Points, Using a Bond: `spending`
- Mission Points, Earning Points: `settling`, `scoreboard`
- Agent Death: `settling`, `death`
- Bonds: `bonds`; they are rolled like events

With nothing prepared: `deck` has the parts of a briefing and lines to tell, `dealing` posts one,
and `quick_start` makes a ready agent. As the GM, the bot challenges in `opposition`, and opens
events and ends the game in `director`.

`models` is what is stored of a mission, `recap` its story, `tables` the figures and settings,
`play` what `/play` and the desk show, and `rooms` where typed words may show.
"""
