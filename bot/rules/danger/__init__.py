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

`models` is what is stored of a mission, `recap` its story, `tables` the figures and settings,
`play` what `/play` and the desk show, and `rooms` where typed words may show.
"""
