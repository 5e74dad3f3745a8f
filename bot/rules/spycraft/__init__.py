"""One group's house rules for Spycraft 2.0. Where each part of them lives:

- 1 Character creation: `sheet`, entered through `agents.forms`
- 1.1 Core abilities, 1.4 Action dice: `rolls.pools`, `rolls.spending`, `rolls.offers`,
  `missions`; XP is in `agents.levels`
- 1.3 Vitality: `combat.harm`, `combat.recovery`
- 2.1 Untrained checks: `skills.checking`, and for several `skills.called_checks`
- 2.2 Cryptography: `skills.ciphers`
- 2.3, 2.10 Stakeouts: `skills.stakeouts`
- 2.4 Languages: `agents.forms`
- 2.5, 2.7, 2.9 Research and Networking: `skills.research`; a contact's gear is in `gear.requests`
- 2.6 Canvass: `skills.canvass`
- 2.8 Subterfuge: `skills.subterfuge`, `skills.attitudes`
- 4.1 Spending Cash: `gear.funds`
- 4.2, 4.4–4.8 Gearing up: `gear.outfitting`, `gear.inventory`, `gear.issuing`
- 4.3 Request checks: `gear.requests`
- 4.9–4.12 Weapons: `combat.weapons`, `combat.arms`; an attack is asked for in `combat.attacks` or
  `combat.groups`, made up in `combat.shots` and `combat.aiming`, and lands in `combat.hits`
- 5.1 Grenades, 5.2 Explosives: `combat.blasts`, `combat.explosives`
- 5.3 Stress: `combat.harm`
- 5.4 Autofire, 5.5 Strafe: `combat.shots`, `combat.aiming`
- The base game's fights: `combat.fights`, `combat.turns`, `combat.conditions`, `agents.npcs`
- 6 Dramatic conflicts: `conflicts.rounds`, `conflicts.chases`, `conflicts.hacking`; vehicles and
  passengers are in `conflicts.rides` and `conflicts.deeds`

Every roll is an action of `rolls.actions`, which `rolls.running` plays. `models` is what is stored
of a mission, `tables` and `settings` the figures, `values` their types, and `views` what is shown.
"""
