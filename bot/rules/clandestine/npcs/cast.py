"""The shape of `data/clandestine_cast.toml`."""

from bot.api import Model, Tables
from bot.rules.clandestine.sheet import Character, Temper


class Figures(Model):
    dice: str
    supernatural: bool = False
    assassin: bool = False
    gold: int = 0
    temper: Temper

    def give_to(self, sheet: Character) -> None:
        """It takes away no gold, and a licence is the caller's to announce."""
        sheet.dice, sheet.supernatural = self.dice, self.supernatural
        sheet.gold = max(sheet.gold, self.gold)

    def __str__(self) -> str:
        figures = Character(dice=self.dice, supernatural=self.supernatural).figures
        return figures + ", licensed" * self.assassin + f", {self.gold:,} gp" * bool(self.gold)


class Ready(Figures):
    about: str


class Extra(Figures):
    name: str


class Reason(Model):
    label: str
    text: str


class Turn(Model):
    post: str
    answers: dict[str, str]


class Script(Model):
    player: str
    employer: str
    victim: Extra
    hostage: Extra
    guard: Extra
    opening: str
    evidence: str
    ambush: str
    ambush_again: str
    strike: str
    kidnap: str
    kidnap_again: str
    seize: str
    ransom: str
    demand: str
    revival: str
    verdicts: list[str]
    reasons: list[Reason]
    scene: list[Turn]


class Cast(Tables):
    """House tables do not replace it, so it is read with `shipped`."""

    FILE = "clandestine_cast.toml"
    starting_dice: str
    characters: dict[str, Ready]
    training: Script
