"""Hacking a system, and covering one's traces."""

from bot.api import GM, Agent, Game, Notice, Option, Question, Refusal, move, plain
from bot.rules.spycraft.conflicts import rounds
from bot.rules.spycraft.conflicts.rounds import Conflict
from bot.rules.spycraft.gear import inventory
from bot.rules.spycraft.models import Cover, Hack, Mission
from bot.rules.spycraft.rolls import actions, gm_questions, pools, running
from bot.rules.spycraft.rolls.actions import Action, Ask, stage
from bot.rules.spycraft.rolls.checks import Check
from bot.rules.spycraft.rolls.gm_questions import ask_gm, entered, number
from bot.rules.spycraft.sheet import able_sheet, own_sheet, sheet_of
from bot.rules.spycraft.skills.checking import skill_check
from bot.rules.spycraft.tables import Hacking, SpycraftTables
from bot.rules.spycraft.values import Network, NewName

_COVERS = {
    "careful": "taking care to leave no trace",
    "clean up after": "meaning to clean up afterwards",
    "none": "heedless of traces",
}


def system_skill(table: Hacking, power: int, *, terminal: bool) -> int:
    return power * (table.terminal if terminal else table.remote)


@move(
    "spycraft hack",
    needs=able_sheet,
    when=rounds.is_free,
    label="Hack",
    rank=31,
    asks=("system", "cover", "terminal", "network"),
)
def hack(
    game: Game,
    system: NewName,
    cover: Cover,
    terminal: bool = False,
    network: Network | None = None,
) -> Notice:
    """Break into a computer system

    system: What it is
    cover: Careful is −4 throughout; cleaning up is a roll at the end
    terminal: You are at one of its terminals
    network: If you want to research on it afterwards
    """
    rounds.require_free(game, game.me)
    tables, sheet = SpycraftTables.of(game), own_sheet(game)
    if not terminal and inventory.computer_power(tables, sheet, "intrusion") is None:
        raise Refusal("A remote hack needs a computer. Take one with `/spycraft gear computer`.")
    action = actions.begin(game, f"hacking {plain(system)}", job="hack", topic=Conflict.TOPIC)
    game.add(Hack(id=sheet.id, system=system, terminal=terminal, cover=cover, network=network))
    action.say(f"{'At a terminal' if terminal else 'Remotely'}, {_COVERS[cover]}.")
    action.then(_ask_about_system.of())
    return running.run(game, action)


def begin(
    game: Game,
    hacker: Agent,
    system: str,
    power: int,
    *,
    terminal: bool = True,
    cover: Cover = "none",
    watcher: Agent | None = None,
    lead: int | None = None,
    escape: int | None = None,
) -> None:
    """A hack at the table, of a system that is already known, as in a mission."""
    rounds.require_free(game, hacker)
    with game.seen_by(hacker):
        action = actions.begin(game, f"hacking {plain(system)}", public=True, topic=Conflict.TOPIC)
        plan = Hack(id=hacker.id, system=system, terminal=terminal, cover=cover, network=None)
        game.add(plan).power = power
        _start(game, action, watcher, lead or SpycraftTables.of(game).conflicts.start, escape)
        running.proceed(game, action)


@stage("hack-system")
def _ask_about_system(game: Game, action: Action) -> Ask | None:
    if game.campaign.run_by_bot:
        game.need(Hack, action.owner).power = game.one(Mission).caliber + 1
        _start(game, action, None, SpycraftTables.of(game).conflicts.start)
        return None
    packages = [Option("no", "No", chosen=True), Option("yes", "Yes")]
    hint = "A codename. A player learns of the hack, and the system's name"
    entry = gm_questions.form(
        "Describe the system",
        _break_in.of(),
        number("power", "Its Power Rating"),
        Question("secured", "Has it a Security package?", options=packages),
        Question("watcher", "Who monitors it, if anyone?", hint, required=False, limit=60),
        number("lead", "Starting lead", SpycraftTables.of(game).conflicts.start),
    )
    return ask_gm(action, "Give the system's Power Rating.", entry)


@stage("hack-begun")
def _break_in(game: Game, action: Action) -> None:
    tables, plan, filled = SpycraftTables.of(game), game.need(Hack, action.owner), game.filled
    plan.power = entered(game, "power", "The Power Rating", highest=20)
    plan.power += tables.hacking.package_power if filled.text("secured") == "yes" else 0
    lead = entered(game, "lead", "The lead", highest=tables.conflicts.escape - 1)
    watcher = game.find_agent(codename) if (codename := filled.text("watcher")) else None
    _start(game, action, watcher, lead)


def _start(
    game: Game, action: Action, watcher: Agent | None, lead: int, escape: int | None = None
) -> None:
    tables, plan = SpycraftTables.of(game), game.need(Hack, action.owner)
    sheet = sheet_of(game, action.owner)
    attack = skill_check(tables, sheet, "Computers", "Hacking")
    if not plan.terminal:
        attack.add("Power Rating", inventory.computer_power(tables, sheet, "intrusion") or 0)
    attack.add("careful", tables.hacking.careful if plan.cover == "careful" else 0)
    if watcher:
        if watcher.id == action.owner:
            raise Refusal("The hacker cannot also monitor the system.")
        defence = skill_check(tables, sheet_of(game, watcher.id), "Computers")
        if not (watcher.is_npc or action.public):
            action.viewers.append(watcher.id)
            action.lines = []  # the hacker's plan was not for the watcher
            # The title was the GM's alone, and may name a hidden hacker.
            action.title = f"{action.name(game, action.owner)}: hacking {plain(plan.system)}"
    else:
        defence = Check(roller=GM, machine=plan.system, label="Computers")
        defence.add("", system_skill(tables.hacking, plan.power, terminal=plan.terminal))
    endings = (_got_in.of(), _shut_out.of())
    rounds.start(game, action, "hack", (attack, defence), endings, lead=lead, escape=escape)


@stage("hack-lost")
def _shut_out(game: Game, action: Action) -> None:
    action.say("**Shut out**, and their security knows of the attempt.")


@stage("hack-won")
def _got_in(game: Game, action: Action) -> None:
    tables, plan = SpycraftTables.of(game), game.need(Hack, action.owner)
    mission = game.one(Mission)
    action.say(f"**{action.name(game, action.owner)} is in.**")
    is_player = pools.holder(game, action.owner) != GM
    if plan.network and plan.network not in mission.networks and is_player:
        mission.networks.append(plan.network)
        action.say(f"The team can now research on a {plan.network} network.")
    if plan.cover != "clean up after":
        _say_traces(action, hidden=plan.cover == "careful")
        return
    sheet, dc = sheet_of(game, action.owner), plan.power * tables.hacking.clean_up
    action.throw(skill_check(tables, sheet, "Computers", "Clean-up", dc=dc), then=_cleaned.of())


@stage("hack-cleaned")
def _cleaned(game: Game, action: Action) -> None:
    _say_traces(action, hidden=action.check.succeeded)


def _say_traces(action: Action, *, hidden: bool) -> None:
    action.say("No trace is left." if hidden else "Traces remain, for their security to find.")
