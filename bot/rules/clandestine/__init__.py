"""Clandestine Arts: licensed assassination attempts (AAs) and kidnap attempts (KAs).

Where each part of the rulebook lives:

- Forum dice, the hit and subdue tables, enhancers: `rolls`, with the numbers in `tables`.
- Registration, execution, resurrection and the Minister's rulings: `ministry`.
- AA and KA contracts: `contracting`.
- The three logs, and which lines count: `stalking_logs`.
- Perception, strikes, dodges, mass AAs, mock wars, matches, XP and transcripts: `attacks`.
- Bodyguards, proctors and workers, waiting times, team sizes, rooms and presence: `protections`.
- The 72 hours, Release Matches and negotiation: `captivity`.
- Ready characters, NPCs who answer for themselves, and `/solo`: `npcs`.

`sheet` and `models` hold what is stored, `views` shows it, `buttons` has the buttons of `/play`
that no move declares, `journal` the casebook and the next step, and `ruleset` ties the game to the
bot.
"""
