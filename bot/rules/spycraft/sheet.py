"""An agent's sheet, whose defaults are a playable first-level agent, and finding the team's."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from bot.api import Agent, Arg, Game, Model, Refusal, Sheet, addressees, combatants, fold, tracker
from bot.api import tactics
from bot.api import words
from bot.rules.spycraft.gear.items import MOST_ITEMS, Item, standard_kit
from bot.rules.spycraft.tables import AgentClass, SpycraftTables
from bot.rules.spycraft.values import Attribute, Bonus, Count, DiceText, Dollars, GivenName
from bot.rules.spycraft.values import GivenNames, Name, Names, Offers, Points, Positive, Specialty
from bot.rules.spycraft.values import Word, alike, among

MOST_ACTION_DICE = 99
MOST_SAVED_ATTACKS = 10
MOST_XP = 10**9
SHAKEN = ("", "Shaken I", "Shaken II", "Shaken III", "Shaken IV", "Drained")
Grade = Annotated[int, Field(ge=1, le=5)]
_TEAM = ("", "team", "theteam", "all", "everyone")


class SavedAttack(Model):
    """The options of `/spycraft attack` that do not depend on the target."""

    name: GivenName
    weapon: GivenName | None = None
    modifier: Bonus = 0
    volleys: Count = 0
    aimed: bool = False
    braced: bool = False
    damage_bonus: Bonus = 0
    damage: DiceText | None = None
    ranged: bool | None = None
    nonlethal: bool | None = None


class AgentSheet(Sheet, tactics.Tempered):
    KIND = "spycraft-sheet"
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)

    class_name: Word = Field(default="", alias="class")
    level: int = Field(default=1, ge=1, le=20)
    xp: int = Field(default=0, ge=0, le=MOST_XP)
    action_dice: int = Field(default=3, ge=0, le=MOST_ACTION_DICE)
    dice_offers: Offers | None = None  # if not as the campaign's setting has it

    strength: Positive = 10
    dexterity: Positive = 10
    constitution: Positive = 10
    intelligence: Positive = 10
    wisdom: Positive = 10
    charisma: Positive = 10
    fortitude: Bonus = 0
    reflex: Bonus = 0
    will: Bonus = 0
    defense: Count = 10
    initiative: Bonus = 0
    speed: Points = 30  # feet, in a half action
    base_attack: Bonus = 0
    melee: Bonus | None = None  # the whole bonus, where it is not base attack and attribute
    ranged: Bonus | None = None
    request: Bonus = 0
    knowledge: Bonus = 0

    skills: dict[Name, Count] = Field(default_factory=dict, max_length=60)  # ranks
    bonuses: dict[Name, Bonus] = Field(default_factory=dict, max_length=60)  # whole bonuses
    class_skills: Names = Field(default_factory=list)
    focuses: dict[Name, GivenNames] = Field(default_factory=dict, max_length=60)
    languages: GivenNames = Field(default_factory=list)
    proficiencies: GivenNames = Field(default_factory=list)
    basics: GivenNames = Field(default_factory=list)
    weapon_focuses: GivenNames = Field(default_factory=list)
    autofire_supremacy: bool = False
    attacks: list[SavedAttack] = Field(default_factory=list, max_length=MOST_SAVED_ATTACKS)
    last_weapon: GivenName | None = None  # or saved attack, which the form offers again
    # What the bot does not use, such as a Talent or Feats, each under its label.
    notes: dict[GivenName, Annotated[str, words(2400)]] = Field(default_factory=dict, max_length=60)

    max_vitality: Points = 10
    vitality: Points = 10
    max_wounds: Positive | None = None  # where a feat makes them more than Constitution
    wounds: int = Field(default=10, ge=-99, le=99)
    stress: Points = 0
    shaken: int = Field(default=0, ge=0, le=len(SHAKEN) - 1)
    stunned: Count = 0  # rounds
    turn_lost: bool = False  # their last turn counts against the stun
    halves_spent: Count = 0  # half actions of their turn, on anything but moving
    sprawled: bool = False
    knocked_out: bool = False

    lifestyle: Count = 0
    possessions: Count = 0
    spending_cash: Count = 0
    reputation: Points = 0
    allowance_spent: Dollars = 0
    cash: Dollars = 0  # beyond the allowance that Spending Cash gives

    specialty: Specialty | None = None
    gear: list[Item] = Field(
        default_factory=lambda: standard_kit(SpycraftTables.shipped()), max_length=MOST_ITEMS
    )
    stripped: bool = False
    comms: bool = True
    requests_locked: bool = False
    contacts: dict[GivenName, Grade] = Field(default_factory=dict, max_length=25)
    contact_picks: dict[GivenName, Count] = Field(default_factory=dict)  # used on this mission

    # For NPCs
    minor: bool = False
    damage_save: Bonus = 0
    watchful: bool = False
    subterfuge_dc: Positive | None = None

    @model_validator(mode="after")
    def _calm_at_no_stress(self) -> Self:
        self.shaken = self.shaken if self.stress else 0
        return self

    def modifier(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return (score - 10) // 2

    def keep_damage(self, old: Self) -> None:
        """These figures replace those, and what was lost stays lost."""
        self.vitality = max(0, min(old.vitality + self.max_vitality - old.max_vitality, 9999))
        self.wounds = max(-99, min(old.wounds + self.full_wounds - old.full_wounds, 99))

    def ranks(self, skill: str) -> int:
        return next((n for key, n in self.skills.items() if fold(key) == fold(skill)), 0)

    def whole_bonus(self, skill: str) -> int | None:
        return next((n for key, n in self.bonuses.items() if fold(key) == fold(skill)), None)

    def bonus(self, tables: SpycraftTables, skill: str) -> int:
        whole = self.whole_bonus(skill)
        return self.ranks(skill) + self.modifier(tables.skills[skill]) if whole is None else whole

    def train(self, tables: SpycraftTables, skill: str, bonus: int) -> None:
        """For an NPC. Their ranks, which set the cap, are what the attribute leaves of it."""
        self.skills[skill.lower()] = max(1, min(bonus - self.modifier(tables.skills[skill]), 99))
        self.bonuses[skill.lower()] = bonus

    def focuses_in(self, skill: str) -> list[str]:
        return next((each for key, each in self.focuses.items() if fold(key) == fold(skill)), [])

    def attack_bonus(self, *, ranged: bool) -> int:
        whole = self.ranged if ranged else self.melee
        attribute: Attribute = "dexterity" if ranged else "strength"
        return self.base_attack + self.modifier(attribute) if whole is None else whole

    def agent_class(self, tables: SpycraftTables) -> AgentClass:
        found = (row for key, row in tables.classes.items() if fold(key) == fold(self.class_name))
        return next(found, AgentClass(core="none"))

    def specialty_gear(self, tables: SpycraftTables) -> Specialty | None:
        options = self.agent_class(tables).specialties
        return self.specialty or (options[0] if len(options) == 1 else None)

    def proficient_in(self, name: str) -> bool:
        return among(name, self.proficiencies)

    @property
    def language_slots(self) -> int:
        """Everyone has a native culture, whether or not the sheet names it."""
        return max(1, len(self.focuses_in("Cultures"))) + self.ranks("Cultures")

    @property
    def full_wounds(self) -> int:
        return self.max_wounds or self.constitution

    @property
    def down(self) -> bool:
        return self.knocked_out or (self.wounds <= 0 and not self.minor)

    @property
    def beaten(self) -> bool:
        """A minor NPC who is out of the fight."""
        return self.minor and self.down

    def conditions(self) -> list[str]:
        has_points = not self.minor
        found = {
            "dying": has_points and self.wounds < 0,
            "unconscious": has_points and self.down and self.wounds >= 0,
            "out of the fight": self.beaten,
            "fatigued": has_points and not self.vitality and not self.down,
            f"stunned ({self.stunned})": self.stunned,
            "sprawled": self.sprawled,
            SHAKEN[self.shaken]: self.shaken,
        }
        return [name for name, applies in found.items() if applies]


def sheet_of(game: Game, agent_id: str) -> AgentSheet:
    return game.one(AgentSheet, agent_id)


def team(game: Game) -> list[Agent]:
    return game.all(Agent, lambda agent: agent.in_play and not agent.is_npc)


def own_sheet(game: Game) -> AgentSheet:
    return game.one(AgentSheet, game.me.id)


def able_sheet(game: Game) -> AgentSheet:
    """The sheet of whoever acts, if they can."""
    sheet = own_sheet(game)
    if sheet.down:
        raise Refusal(f"{game.me.codename} is {sheet.conditions()[0]}, and needs healing first.")
    return sheet


def is_fighting(game: Game, agent_id: str) -> bool:
    return bool((fight := tracker.current(game)) and fight.place_of(agent_id))


def npc_group(game: Game, typed: str) -> list[Agent]:
    """All the members of the NPCs' group of that name, in the fight or not."""
    return next((each for name, each in combatants.groups(game).items() if alike(name, typed)), [])


def party(game: Game, typed: str = "") -> list[Agent]:
    """By codename or by group, or else the whole team."""
    if typed and not game.named(typed) and (npcs := npc_group(game, typed)):
        return npcs
    if typed and (game.named(typed) or fold(typed) not in _TEAM):
        agents = [agent for agent in addressees.named(game, typed) if agent.in_play]
    else:
        agents = team(game)
    if not agents:
        raise Refusal("None of them is in play." if typed else "Nobody has joined yet.")
    return agents


def _players_first(game: Game) -> list[str]:
    return [agent.codename for agent in sorted(game.roster(), key=lambda agent: agent.is_npc)]


Party = Annotated[list[Agent], Arg(read=party, suggest=_players_first, several=True)]
