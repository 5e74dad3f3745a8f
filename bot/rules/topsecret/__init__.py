"""Top Secret: New World Order, by its introductory rules.

Where each part of the rulebook lives:

- Scene or mission: `missions.scenes`, and `missions.npcs` for their cast.
- Attributes and tradecraft: `sheet` holds them and `agents.creation` chooses them.
- Assets: `agents.assets`. What needs the Administrator's approval is in `agents.changes`.
- Lucky 13: `rolls.tasks`, `rolls.called` when the Administrator asks, and `rolls.odds`.
- Opposed tasks: `rolls.contests`, which settles attacks too.
- Burst, blowback and Fortune: `rolls.dice`, and `rolls.attempts` for their effect on a sheet.
- The tension track: `rolls.tension`.
- Initiative: `combat.fight`. Action points: `combat.turns` and `combat.stance`.
- Hand to hand, ranged combat and ranges: `combat.attacks`.
- Hit points and the lucky escape: `combat.wounds`.

`rolls.threads` decides where a roll is shown. `models` is what is stored, `tables` the data file
and the settings, and `views` the sheet and desk as shown. `moves` and `waits` fill `/play`, and
`ruleset` joins it all to the bot.
"""
