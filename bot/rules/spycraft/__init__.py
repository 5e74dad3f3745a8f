"""One group's house rules for Spycraft 2.0. Where each part of them lives:

- 1 Character creation, 2.4 Languages: `sheet`, entered through `agents.forms` or `agents.ready`
- 1.1 Core abilities, 1.4 Action dice: `rolls.pools`, `rolls.spending`, `rolls.offers`, `missions`
- 1.3 Vitality, 5.3 Stress: `combat.harm`, `combat.recovery`
- 2.1 Untrained checks: `skills.checking`
- 2.2 Cryptography: `skills.ciphers`
- 2.3, 2.10 Stakeouts: `skills.stakeouts`
- 2.5–2.7, 2.9 Research, Canvass and Networking: `skills.research`
- 2.8 Subterfuge: `skills.subterfuge`, `skills.attitudes`
- 4.1 Spending Cash: `gear.funds`
- 4.2, 4.4–4.8 Gearing up: `gear.outfitting`, `gear.inventory`
- 4.3 Request checks, and a contact's gear: `gear.requests`
- 4.9–4.12 Weapons: `combat.weapons`; an attack is asked for in `combat.attacks` or
  `combat.groups`, made up in `combat.shots` and `combat.aiming`, and lands in `combat.harm`
- 5.1 Grenades, 5.2 Explosives: `combat.blasts`
- 5.4 Autofire, 5.5 Strafe: `combat.shots`, `combat.aiming`
- The base game's fights: `combat.fights`, `combat.turns`, `combat.conditions`, `agents.npcs`
- 6 Dramatic conflicts: `conflicts.rounds`, `conflicts.chases`, `conflicts.hacking`; vehicles and
  passengers are in `conflicts.rides` and `conflicts.deeds`
- The ready missions, which are ours: `operations`

Every roll is an action of `rolls.actions`, which `rolls.running` plays. `models` holds the
settings and what is stored of a mission, `tables` the figures, `values` their types, and `play`
the buttons of `/play`.
"""
