"""Getting vitality, wounds and calm back."""

from dataclasses import replace

from bot.api import Agent, Button, Game, Living, Notice, Question, Refusal, button, effects, move
from bot.api import shown
from bot.rules.spycraft.combat import harm
from bot.rules.spycraft.combat.fights import show_change, standing
from bot.rules.spycraft.models import Mission
from bot.rules.spycraft.rolls import actions, gm_questions, pools, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.rolls.gm_questions import ask_gm, entered
from bot.rules.spycraft.sheet import AgentSheet, Party, able_sheet, is_fighting, own_sheet, party
from bot.rules.spycraft.sheet import sheet_of
from bot.rules.spycraft.values import Amount, capital

_POINTS = ("vitality", "wounds", "stress")
_MENDED = ("fatigue", "Shaken", "Stunned", "Sprawled")  # effects that full healing ends


def restore(sheet: AgentSheet, vitality: int, wounds: int, stress: int) -> None:
    sheet.vitality = max(sheet.vitality, min(sheet.vitality + vitality, sheet.max_vitality))
    sheet.wounds = max(sheet.wounds, min(sheet.wounds + wounds, sheet.full_wounds))
    sheet.stress = max(0, sheet.stress - stress)
    sheet.shaken = sheet.shaken if sheet.stress else 0
    sheet.knocked_out = sheet.knocked_out and not (vitality or wounds)


def make_whole(sheet: AgentSheet) -> None:
    restore(sheet, sheet.max_vitality, sheet.full_wounds - sheet.wounds, sheet.stress)
    sheet.stunned, sheet.sprawled, sheet.knocked_out = 0, False, False
    sheet.turn_lost = False


def is_hurt(game: Game) -> bool:
    sheet = own_sheet(game)
    has_lost = sheet.vitality < sheet.max_vitality or sheet.wounds < sheet.full_wounds
    return has_lost or sheet.down or bool(sheet.stress)


@move("spycraft recover", by="agent", when=is_hurt)
def recover(game: Game, rest: bool = False) -> Notice:
    """Spend an action die for vitality, or rest

    rest: Rest instead, outside a fight
    """
    if rest:
        if is_fighting(game, game.me.id):
            raise Refusal("There is no resting in a fight. An action die still works.")
        action = actions.begin(game, "a rest", public=False, job="rest")
        action.say("Taking a breather.")
        action.then(_ask.of())
        return running.run(game, action)
    sheet = able_sheet(game)
    if sheet.vitality >= sheet.max_vitality:
        raise Refusal("Your vitality is already full.")
    holder = pools.holder(game, sheet.id)
    pools.spend(game, holder)
    faces = pools.explode(game.dice.roll, pools.sides(game, holder))
    restore(sheet, sum(faces), 0, 0)
    show_change(game, sheet.id)
    rolled = ", ".join(map(str, faces))
    return Notice(
        f"Action die ({rolled}) = **{sum(faces)}** vitality.\n{standing(sheet)}", "A breather"
    )


def breather_button(sheet: AgentSheet) -> Button:
    return Button("Spend a die on vitality", shown.bind(_breather.of(), _vitality(sheet)))


@button("spycraft.breather")
def _breather(game: Game) -> Notice:
    sheet = own_sheet(game)
    again = [breather_button(sheet)] if sheet.vitality < sheet.max_vitality else []
    shown.check(game, replace(_vitality(sheet), controls=again))
    return recover(game, rest=False)


def _vitality(sheet: AgentSheet) -> Notice:
    return Notice(f"Your vitality is {sheet.vitality} of {sheet.max_vitality}.")


@stage("rest")
def _ask(game: Game, action: Action) -> Ask:
    questions = [Question(k, f"{capital(k)} recovered", required=False, limit=4) for k in _POINTS]
    text = f"{standing(sheet_of(game, action.owner))}\nGive what the book lets them recover."
    return ask_gm(action, text, gm_questions.form("Enter the numbers", _rested.of(), *questions))


@stage("rested")
def _rested(game: Game, action: Action) -> None:
    sheet = sheet_of(game, action.owner)
    restore(sheet, *(entered(game, key, capital(key), 0, 9999) for key in _POINTS))
    action.say(standing(sheet))
    show_change(game, sheet.id)  # a fight may have begun while it waited


@move("control heal", by="gm", label="Heal", rank=35, asks=("agent", *_POINTS))
def heal(
    game: Game, agent: Living, vitality: Amount = 0, wounds: Amount = 0, stress: Amount = 0
) -> Notice:
    """Heal someone: wholly, unless you give amounts

    agent: Their codename
    vitality: Points recovered
    wounds: Points recovered
    stress: Points recovered
    """
    sheet = sheet_of(game, agent.id)
    _mend(game, sheet, vitality, wounds, stress)
    game.skip_log()
    return Notice(standing(sheet), game.name_of(sheet.id))


@move(
    "control rest",
    by="gm",
    when=lambda game: not game.one(Mission).in_session,
    label="Rest the team",
    rank=49,
    asks=("agents", *_POINTS),
)
def rest_team(
    game: Game,
    agents: Party | None = None,
    vitality: Amount = 0,
    wounds: Amount = 0,
    stress: Amount = 0,
) -> Notice:
    """Rest the team: wholly, unless you give amounts

    agents: If not the whole team
    vitality: Points recovered by each
    wounds: Points recovered by each
    stress: Points recovered by each
    """
    resting = agents or party(game)
    if any(is_fighting(game, agent.id) for agent in resting):
        raise Refusal("There is no resting in a fight. End it first, or use `/control heal`.")
    for agent in resting:
        _mend(game, sheet_of(game, agent.id), vitality, wounds, stress)
    if players := [agent.id for agent in resting if not agent.is_npc]:
        how = "Partly" if vitality or wounds or stress else "Fully"
        game.announce(Notice(f"{how} recovered: {game.names_of(players)}.", "A rest"))
    game.skip_log()
    lines = (f"**{each.codename}**: {standing(sheet_of(game, each.id))}" for each in resting)
    return Notice("\n".join(lines), "A rest")


def _mend(game: Game, sheet: AgentSheet, vitality: int, wounds: int, stress: int) -> None:
    if vitality or wounds or stress:
        restore(sheet, vitality, wounds, stress)
    else:
        make_whole(sheet)
        for name in _MENDED:
            effects.take(game, game.need(Agent, sheet.id), name)
    harm.report(game, sheet.id)
