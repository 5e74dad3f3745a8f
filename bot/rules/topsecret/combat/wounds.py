"""Damage on its way: it waits for simultaneous actions and the lucky escape, then lands."""

from dataclasses import replace
from typing import Annotated

from bot.api import Agent, Arg, Choice, Game, Living, Notice, Refusal, effects, move, plain, prompts
from bot.api import roster, step, tactics, tracker
from bot.rules.topsecret.combat.stance import SUBDUED, in_fight, is_subdued, is_unseen, name_for
from bot.rules.topsecret.models import Contest, Volley, Wound
from bot.rules.topsecret.rolls import threads
from bot.rules.topsecret.sheet import MOST_HP, AgentSheet, sheet_of
from bot.rules.topsecret.tables import LONGEST_LINE

Damage = Annotated[int, Arg(MOST_HP, 1, option="amount")]
Cause = Annotated[str, Arg.line(LONGEST_LINE)]


def pending(game: Game) -> list[Wound | Contest]:
    """What the table waits for."""
    return [*game.all(Wound, lambda wound: not wound.secret), *game.all(Contest)]


def settle(game: Game, *, in_secret: bool = False) -> None:
    """Land whatever may land, and let the fight go on. A secret leaves the table's card alone."""
    awaited = pending(game)
    while wound := _next_to_land(game):
        agent = game.need(Agent, wound.agent_id)
        if tactics.plays(game, agent):
            _decide_for_them(game, wound)
        elif sheet_of(game, agent).fortune:
            _offer_escape(game, wound, agent)
        else:
            _land(game, wound)
    if in_secret and awaited == pending(game):
        tracker.of(game).redraw(game, public=False)
    else:
        tracker.of(game).carry_on(game)


def call_off_contests(game: Game, agent: Agent | None = None) -> None:
    for contest in game.all(Contest, lambda each: not agent or agent.id in each.agent_ids):
        game.remove(contest, "Called off.")
    waiting = {contest.volley_id for contest in game.all(Contest)}
    for volley in game.all(Volley, lambda each: each.id not in waiting):
        game.remove(volley, "Called off.")


def land_on(game: Game, agent: Agent | None) -> None:
    """On them, or on anyone, as if they had not answered. Leaving dodges no damage."""
    while wound := game.first(Wound, lambda wound: not agent or wound.agent_id == agent.id):
        _decide_for_them(game, wound)


@move(
    "topsecret damage",
    by="gm",
    when=Game.roster,
    label="Deal damage",
    asks=("agent", "amount", "cause"),
)
def inflict(game: Game, agent: Living, damage: Damage, cause: Cause = "") -> Notice:
    """Deal damage, with the lucky escape on offer

    agent: Who is hurt
    amount: Hit points lost
    cause: What the table is told
    """
    sheet = sheet_of(game, agent)
    secret, thread_id = is_unseen(game, agent), threads.current(game)
    title = f"{name_for(game, agent, for_gms=secret)} is hit for {damage}"
    report = Notice(plain(cause), title, card=game.new_id())
    new = Wound(agent_id=agent.id, damage=damage, report=report, thread_id=thread_id, secret=secret)
    _post(game, game.add(new), report)
    settle(game, in_secret=secret)
    waits = game.first(Wound, lambda wound: wound.agent_id == agent.id)
    state = "may take the lucky escape" if waits else f"has {sheet.hp} HP"
    return Notice(f"{agent.codename} {state}.")


def follow_edits(game: Game) -> None:
    """An edit down to 0 hit points kills, and someone brought back has at least 1."""
    were = (e.before for e in game.changes() if e.kind == Agent.KIND and e.before)
    were_out = {each.id for each in map(Agent.model_validate_json, were) if not each.in_play}
    for change in game.changes():
        agent = game.get(Agent, change.id) if change.kind in (Agent.KIND, AgentSheet.KIND) else None
        sheet = agent and game.get(AgentSheet, agent.id)
        if not (agent and agent.in_play and sheet) or sheet.hp:
            continue
        if agent.id in were_out:
            sheet.hp = 1
        else:
            _die(game, agent, in_secret=is_unseen(game, agent))


def with_next_escape(game: Game, reply: Notice) -> Notice:
    """The offer is an edit to a card that may have scrolled away, so the reply repeats it."""
    for wound in game.all(Wound, lambda wound: game.agent and wound.agent_id == game.agent.id):
        for prompt in prompts.about(game, wound):
            offer = _with_line(reply, _stakes(game, wound, game.me))
            return replace(offer, controls=prompts.buttons(prompt))
    return reply


def redraw(game: Game) -> None:
    """An offer of the lucky escape follows its victim's hit points, and what else waits."""
    for wound in game.all(Wound):
        agent = game.need(Agent, wound.agent_id)
        threads.reword(game, agent, wound, _offers(game, wound, agent))


def _next_to_land(game: Game) -> Wound | None:
    fight = tracker.current(game)
    still_acting = bool(fight and fight.turn_open) or game.first(Contest, lambda c: c.together)
    deciding = {wound.agent_id for wound in game.all(Wound) if prompts.about(game, wound)}
    return game.first(
        Wound, lambda w: w.agent_id not in deciding and not (w.together and still_acting)
    )


def _with_line(report: Notice, line: str) -> Notice:
    return replace(report, text=f"{report.text}\n\n{line}".strip())


def _is_secret(game: Game, wound: Wound) -> bool:
    """Its victim may have shown themselves since."""
    return wound.secret and is_unseen(game, game.need(Agent, wound.agent_id))


def _post(game: Game, wound: Wound, report: Notice) -> None:
    if wound.secret:
        game.tell_gms(report)
    else:
        threads.announce(game, report, wound.thread_id)


def _announce(game: Game, wound: Wound, line: str) -> None:
    report = _with_line(wound.report, line)
    _post(game, wound, report)
    for other in game.all(Wound, lambda other: other.report.card == report.card):
        other.report = report  # a volley's wounds share a card
    own = Notice(line, wound.report.title, card=wound.id)
    threads.tell_outsider(game, game.need(Agent, wound.agent_id), wound.thread_id, own)
    _tell_dealer(game, wound, own)


def _tell_dealer(game: Game, wound: Wound, notice: Notice) -> None:
    if wound.dealer_id and not wound.secret:
        threads.tell_outsider(game, game.need(Agent, wound.dealer_id), wound.thread_id, notice)


def _stakes(game: Game, wound: Wound, agent: Agent) -> str:
    hp = sheet_of(game, agent).hp
    end = "subdue you" if wound.subdues else "kill you"
    fate = end if wound.damage >= hp else f"leave you {hp - wound.damage} HP"
    line = f"🍀 **{agent.codename}**, {wound.damage} damage would {fate}. Spend Fortune to escape?"
    if later := game.all(Wound, lambda other: other.agent_id == agent.id and other is not wound):
        line += f" Still to land on you: {', '.join(str(other.damage) for other in later)}."
    return line


def _offers(game: Game, wound: Wound, agent: Agent) -> threads.Cards:
    private = Notice(_stakes(game, wound, agent), f"Lucky escape for {agent.codename}?")
    public = replace(_with_line(wound.report, private.text), cover=private.title)
    return private if agent.is_npc else public, private


def _offer_escape(game: Game, wound: Wound, agent: Agent) -> None:
    choices = [
        Choice("Lucky escape", _escape.of(wound.id), "success"),
        Choice("Take the hit", _take.of(wound.id), "danger"),
    ]
    cards, overrules = _offers(game, wound, agent), [Choice("No damage", _waive.of(wound.id))]
    threads.ask(game, agent, wound, cards, choices, overrules, _unanswered.of(wound.id))


@step("topsecret.escape")
def _escape(game: Game, wound_id: str) -> Notice:
    wound = game.need(Wound, wound_id)
    _dodge(game, wound)
    settle(game, in_secret=_is_secret(game, wound))
    return with_next_escape(game, Notice("A lucky escape: no damage."))


@step("topsecret.waive-damage")
def _waive(game: Game, wound_id: str) -> None:
    wound = game.need(Wound, wound_id)
    game.remove(wound)
    _announce(game, wound, "The Administrator rules that it does no damage.")
    settle(game, in_secret=_is_secret(game, wound))


@step("topsecret.take-hit")
def _take(game: Game, wound_id: str) -> Notice:
    wound = game.need(Wound, wound_id)
    _land(game, wound)
    settle(game, in_secret=_is_secret(game, wound))
    sheet = sheet_of(game, game.need(Agent, wound.agent_id))
    return with_next_escape(game, Notice(f"The hit lands: HP {sheet.hp}/{sheet.pulse}."))


@step("topsecret.escape-unanswered")
def _unanswered(game: Game, wound_id: str) -> None:
    wound = game.need(Wound, wound_id)
    _decide_for_them(game, wound)
    settle(game, in_secret=_is_secret(game, wound))


def _decide_for_them(game: Game, wound: Wound) -> None:
    """Nobody dies for looking away while they still had Fortune."""
    sheet = sheet_of(game, game.need(Agent, wound.agent_id))
    would_kill = wound.damage >= sheet.hp and not wound.subdues
    (_dodge if sheet.fortune and would_kill else _land)(game, wound)


def _dodge(game: Game, wound: Wound) -> None:
    agent = game.need(Agent, wound.agent_id)
    sheet = sheet_of(game, agent)
    if not sheet.fortune:
        raise Refusal("That Fortune is already spent. Press **Take the hit**.")
    sheet.fortune -= 1
    game.remove(wound)
    line = "🍀 A lucky escape! **{}** spends Fortune and takes no damage."
    _announce(game, wound, line.format(name_for(game, agent, for_gms=wound.secret)))
    game.log(Notice(line.format(agent.codename)))


def _land(game: Game, wound: Wound) -> None:
    agent = game.need(Agent, wound.agent_id)
    sheet = sheet_of(game, agent)
    game.remove(wound)
    game.topics.add(Wound.TOPIC)  # one that lands at once leaves no entity
    subdues = wound.subdues and wound.damage >= sheet.hp
    sheet.hp = 1 if subdues else max(sheet.hp - wound.damage, 0)
    left = f": HP {sheet.hp}/{sheet.pulse}"
    line = f"🩸 **{name_for(game, agent, for_gms=wound.secret)}** takes {wound.damage}"
    _announce(game, wound, f"{line}{'' if agent.is_npc else left}.")
    game.log(Notice(f"**{agent.codename}** takes {wound.damage}{left}."))
    if not sheet.hp:
        _die(game, agent, wound, in_secret=_is_secret(game, wound))
    elif subdues and not is_subdued(game, agent):
        effects.put(game, agent, SUBDUED)
        subdue(game, agent, wound)


def subdue(game: Game, agent: Agent, wound: Wound | None = None) -> None:
    """They have that effect now, and so leave any fight."""
    _announce_fall(game, agent, f"🪢 {tracker.public_name(game, agent)} is subdued", wound)
    if not agent.is_npc:
        text = "You are alive, and out of the fight"
        text += "." if game.campaign.run_by_bot else " until the Administrator says otherwise."
        game.tell(agent, Notice(text, f"Your agent {agent.codename} is subdued"), sounds=True)
    tracker.of(game).drop(game, agent)


def _announce_fall(game: Game, agent: Agent, title: str, wound: Wound | None) -> None:
    thread_id = wound.thread_id if wound else None
    threads.announce(game, Notice(title=title), thread_id)
    if wound:
        _tell_dealer(game, wound, Notice(title=title))
    if thread_id and in_fight(game, agent):  # the table's tracker is about to lose their row
        game.announce(Notice(title=title))


def _die(game: Game, agent: Agent, wound: Wound | None = None, *, in_secret: bool = False) -> None:
    if not in_secret:
        _announce_fall(game, agent, f"☠️ {tracker.public_name(game, agent)} is dead", wound)
    if not agent.is_npc:
        news = Notice("Your hit points have reached 0.", f"Your agent {agent.codename} is dead")
        game.tell(agent, news, sounds=game.cause.user_id != agent.user_id)
        roster.offer_fresh_start(game, agent)
    roster.retire(game, agent, "dead")
