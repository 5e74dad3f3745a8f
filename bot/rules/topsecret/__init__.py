"""Top Secret: New World Order, by its introductory rules.

Where each part of the rulebook lives:

- Scene or mission: `missions.scenes`, with `missions.notes` for the Administrator's card and
  `missions.npcs` for the cast.
- Attributes and tradecraft: `sheet` holds them and `agents.creation` chooses them.
- Assets: `agents.assets`. What needs the Administrator's approval is in `agents.changes`.
- Lucky 13: `rolls.tasks`, `rolls.called` when the Administrator asks, and `rolls.odds`.
- Opposed tasks: `rolls.contests`, which settles attacks too.
- Burst, blowback and Fortune: `rolls.dice`, and `rolls.attempts` for their effect on a sheet.
- The tension track: `rolls.tension`.
- Initiative: `combat.firefight`, the game's tracker. `combat.fight` starts and steers it.
- Action points: `combat.turns` and `combat.stance`, and `combat.movement` on a map.
- Hand to hand and ranged combat: `combat.attacks`, and `combat.volleys` for a group.
- Ranges: `combat.ranges`. Cover, impairment and armor as effects: `combat.conditions`.
- Hit points, the lucky escape and subduing: `combat.wounds`.

`rolls.threads` decides where a roll is shown. `models` is what is stored, `tables` the data file
and the settings, and `views` the sheet and desk as shown. `moves` and `waits` fill `/play`, and
`ruleset` joins it all to the bot.
"""
