"""A case as its GM reads it, and their say in how much of it the bot runs."""

from bot.api import ONLY, Agent, Button, Game, Item, Notice, Refusal, button, command, count
from bot.api import declare, fold, move, pick, plain, quote, screen, shown
from bot.rules.crosses.cases import clock, editing, fields, loaded, work
from bot.rules.crosses.cases.knowledge import Known
from bot.rules.crosses.cases.loaded import NEXT, Mode, Progress
from bot.rules.crosses.cases.shape import Case
from bot.rules.crosses.happenings import Changed
from bot.rules.crosses.scenario import drafts
from bot.rules.crosses.sheet import field_sheet

BEGIN = declare("crosses.begin-case")
_MODES: dict[Mode, str] = {"auto": "Automatic", "draft": "Drafts for you", "hand": "Yours to play"}


def summary(game: Game, case: Case) -> Notice:
    progress = loaded.progress(game)
    cast = [(_billing(game, case, role, ONLY), _role(case, role)) for role in case.npcs]
    offered = dict.fromkeys(map(fold, progress.offered), " (offered)")
    jobs = (
        f"{n}. **{plain(name)}**{offered.get(fold(name), '')}: {plain(job.question)}"
        for n, (name, job) in enumerate(case.missions.items(), 1)
    )
    parts = [*cast, ("Missions", "\n".join(jobs) or "None.")]
    controls = [Button("Read or change it", show.of(ONLY), "primary")]
    return Notice(quote(case.truth), f"{plain(case.title)}: for the GM", parts, controls)


def post(game: Game, case: Case) -> None:
    """In the GM channel. The debrief has the story, and not the advice."""
    dealing = (
        "I brief each agent whom you approve, and keep them in work."
        if loaded.progress(game).deals
        else "As you approve each agent, press **Deal a briefing and a mission**."
    )
    steps = (
        f"{dealing} I judge answers, and bring you the doubtful ones. An NPC who hides among the "
        "players drafts each mail for you to send. The news starts with the first briefing."
    )
    game.tell_gms(summary(game, case))
    game.tell_gms(Notice(steps, "What to do", confidential=True))


def _billing(game: Game, case: Case, role: str, slot: str) -> str:
    agent = game.get(Agent, loaded.progress(game).cast.get(role, "")) if slot == ONLY else None
    own = plain(case.parts[role].name) if role in case.parts else ""
    name = agent.codename if agent else own or "An agent"
    return f"{name}, {role}" if role[-1].isdigit() else f"{name}, the {role}"


def _role(case: Case, role: str) -> str:
    part = case.parts.get(role)
    lies = any(each.lie for each in case.facts if each.holder == role)
    rival = "Races the players to the answers." if part and part.rival else ""
    said = (plain(part.about) if part else "", rival, "**Lies.**" * lies)
    return quote(case.npcs[role].knows) or " ".join(filter(None, said)) or "Yours to play."


@move("crosses.case", by="gm", when=loaded.case, label="The case", rank=9)
def show(game: Game, slot: str = ONLY) -> Notice:
    """Read the case"""
    case = editing.case_in(game, slot)
    mains = [job for job in case.missions.values() if job.main] or [*case.missions.values()]
    answers = "\n".join(f"{plain(job.question)} **{plain(job.answer)}**" for job in mains[:6])
    cast = "\n".join(_billing(game, case, e, slot) for e in case.npcs)
    items = [
        Item("The truth", quote(case.truth) or "Not written."),
        Item("The questions", answers or "None."),
        Item("The cast", cast or "Nobody."),
    ]
    parts = [Button(name, editing.show_all.of(slot, key)) for key, name in fields.NAMES.items()]
    seed = f" Its seed is `{plain(case.seed)}`." if case.seed else ""
    small = f"-# For {count(len(case.briefings), 'player')}.{seed}"
    if slot == NEXT:
        auto = "" if loaded.case(game) else " It also begins when you next approve an agent."
        small += f" No player has seen it.{auto}"
        begin = shown.bind(BEGIN, Notice(case.opening))
        first = [Button("Begin the case", begin, "success"), command("Another", "handler case")]
    else:
        deals = loaded.progress(game).deals
        label = "I will deal the work" if deals else "Let the bot deal the work"
        first = [Button("How the NPCs play", _npcs.of()), Button(label, _deal.of(not deals))]
    text, save = f"{quote(case.opening)}\n{small}", command("Save", "gm story")
    return screen(show.of(slot), plain(case.title), text, items, [*parts, save], first=first)


@button("crosses.let-deal")
def _deal(game: Game, deals: bool) -> Notice:
    game.require_gm()
    editing.case_in(game, ONLY)
    if loaded.progress(game).deals == deals:
        return show(game)
    game.one(Progress).deals = deals
    clock.set_deadline(game)
    for agent in game.all(Agent, lambda each: deals and not each.is_npc):
        if sheet := field_sheet(game, agent):
            game.one(Known, agent.id).is_briefed |= drafts.has_briefed(game, sheet)
            work.deal_soon(game, agent)
    return show(game)


@button("crosses.case-npcs")
def _npcs(game: Game) -> Notice:
    game.require_gm()
    case = editing.case_in(game, ONLY)
    items = [
        Item(
            f"{_billing(game, case, role, ONLY)}: {_MODES[loaded.mode_of(game, npc)].lower()}",
            controls=[
                Button(name, _set_mode.of(npc.id, mode))
                for mode, name in _MODES.items()
                if mode != loaded.mode_of(game, npc)
            ],
        )
        for role in case.parts
        if (npc := loaded.cast_as(game, role))
    ]
    text = (
        "An automatic one answers mail by themselves. One who drafts shows you each reply first. "
        "One who is yours to play does nothing but defend."
    )
    return screen(_npcs.of(), "How the NPCs play", text, items)


@button("crosses.set-mode")
def _set_mode(game: Game, npc_id: str, typed: str) -> Notice:
    game.require_gm()
    if npc_id not in loaded.progress(game).cast.values():
        raise Refusal("They are not in the case any more.")
    mode = next(each for each in _MODES if each == pick(typed, _MODES, "way"))
    game.one(Progress).modes[npc_id] = mode
    game.emit(Changed())
    return _npcs(game)
