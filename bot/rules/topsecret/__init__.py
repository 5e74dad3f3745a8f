"""Top Secret: New World Order, by its introductory rules.

Where each part of the rulebook lives:

- Scene or mission: `missions.scenes` starts one, and `missions.director` runs it, with `npcs` for
  its cast and `opposition` for a fair fight. `missions.dealing` makes new ones.
- Attributes and tradecraft: `sheet` holds them, and `agents.creation` chooses and shows them.
- Assets: `agents.assets`. What needs the Administrator's approval is in `agents.changes`.
- Lucky 13: `rolls.tasks`, `rolls.called` when the Administrator asks, and `rolls.odds`.
- Opposed tasks: `rolls.contests`, which settles attacks too.
- Burst, blowback and Fortune: `rolls.dice`, and `rolls.attempts` for their effect on a sheet.
- The tension track: `rolls.tension`.
- Initiative, and moving on a map: `combat.firefight`, the tracker. `combat.fight` steers it.
- Action points: `combat.turns`. Cover and other effects: `combat.stance`. Range: `combat.ranges`.
- Hand to hand and ranged combat: `combat.attacks`, `combat.weapons` and `combat.volleys`.
- Hit points, the lucky escape and subduing: `combat.wounds`.

`rolls.threads` decides where a roll is shown. `models` is what is stored, and `tables` the data
file and the settings. `buttons` adds to `/play`, and `ruleset` joins it all to the bot.
"""
