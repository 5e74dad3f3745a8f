"""Joining, leaving and dying, for players and NPCs."""

import re
import unicodedata
from dataclasses import replace
from itertools import count, pairwise
from typing import Annotated, Literal

from bot.rules.features.mail import delivery
from bot.rules.features.people import characters, joining, notified, templates
from bot.rules.kernel import accounts, prompts, shown, timers
from bot.rules.kernel.arguments import Arg, everyone, playable
from bot.rules.kernel.calls import button, step
from bot.rules.kernel.campaign import PRIVATE, Agent, Campaign, Visitor
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.events import Joined, NpcMade, Renamed
from bot.rules.kernel.game import Game
from bot.rules.kernel.moves import command, move
from bot.rules.kernel.notices import Button, Form, Notice, Question
from bot.rules.kernel.reading import fold, tidy
from bot.rules.kernel.text import plain, series

__all__ = [
    "LONGEST_CODENAME", "MAIL_HELP", "add_npc", "add_successor", "checked_codename", "enlist",
    "leave", "mail_help_in", "new_npc_button", "offer", "offer_fresh_start", "remove", "retire",
    "revive", "show_sheet",
]  # fmt: skip
LONGEST_CODENAME = 48
MOST_AGENTS = 500
_PUNCTUATION = " .'-_,&!?()・·"
_JOINERS = re.compile(r"(?<=[^\0-\u05ff])[\u200c\u200d](?=[^\0-\u05ff])")  # in Persian or Hindi
_RESERVED = {"gm", "thegm", "gms", "gamemaster", "spymaster", "minister", "administrator", "and"}
_LOOKALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}
_NEW_AGENT = "A new agent"
CONSENT = joining.CONSENT
MAIL_HELP = (
    "Your mail arrives here, and what you type here reaches the GM. "
    "`/play` always shows what you can do."
)


def mail_help_in(game: Game) -> str:
    without_gm = "Your mail arrives here. `/play` always shows what you can do."
    return without_gm if game.campaign.run_by_bot else MAIL_HELP


def free_codename(game: Game, typed: str, owner: Agent | None = None) -> str:
    codename = checked_codename(typed)
    if game.named(codename) not in (None, owner):
        raise _unavailable(codename)
    return codename


def checked_codename(typed: str) -> str:
    """The codename tidied up. It holds no markup, so messages can use it as it is."""
    codename = tidy(typed).strip("\"'@ ")
    if not fold(codename) or len(codename) > LONGEST_CODENAME:
        raise Refusal(f"A codename has 1 to {LONGEST_CODENAME} characters, with a letter or digit.")
    letters = _JOINERS.sub("", codename)
    if not all(fold(char) or char in _PUNCTUATION for char in letters) or not fold(codename[0]):
        raise Refusal(
            "A codename starts with a letter or digit, and may also hold spaces and "
            f"{plain(' '.join(_PUNCTUATION.strip()))}"
        )
    if any(char == "_" and not before.isalnum() for before, char in pairwise(codename)):
        raise Refusal("An underscore in a codename follows a letter or digit, or it would format.")
    scripts = {re.split("[ -]", unicodedata.name(char, ""))[0] for char in codename}
    if len(scripts & _LOOKALIKE_SCRIPTS) > 1:
        raise Refusal("A codename keeps to one alphabet, so that it cannot pass for another.")
    if fold(codename) in _RESERVED:
        raise _unavailable(codename)
    return codename


def _unavailable(codename: str) -> Refusal:
    return Refusal(f"The codename {codename} is not available. Choose another.")


@button("roster.enlist", guests=True)
def enlist(game: Game) -> Form | Notice:
    if invitation := joining.invitation(game, game.cause.user_id):
        return invitation
    _check_may_join(game)
    if not game.first(Agent, lambda agent: agent.user_id == game.cause.user_id):
        joining.check_open(game)
    question = Question("codename", "Your codename", limit=LONGEST_CODENAME)
    return Form("Join the campaign", [question], _offer_from_form.of())


@button("roster.offer", guests=True)
def _offer_from_form(game: Game) -> Notice:
    return offer(game, game.filled.text("codename"))


def offer(game: Game, typed: str) -> Notice:
    """The notice that comes before joining. Nothing is stored until they agree."""
    if invitation := joining.invitation(game, game.cause.user_id):
        return invitation
    codename = free_codename(game, typed, _returning(game, typed))
    return joining.consent(
        game, f"Join {plain(game.campaign.name)} as {codename}?", join.of(codename)
    )


@button("roster.join", guests=True)
def join(game: Game, codename: str) -> Notice:
    former = _returning(game, codename)
    game.allow("paused")
    if game.standing.reads_gm_channel or (former is None and joining.needs_approval(game)):
        return joining.apply(game, free_codename(game, codename, former))
    game.agent = agent = former or _add(game, codename, game.cause.user_id)
    agent.consented_at = game.real_now
    return replace(_welcome(game, agent, is_back=former is not None), in_place=True)


@step(joining.ADMIT_READER)
def _admit_reader(game: Game, visitor_id: str, by_dm: bool) -> Notice:
    user_id = game.need(Visitor, visitor_id).user_id or 0
    decided = delivery.mirror_by_dm(game) if by_dm else delivery.accept_reader(game, user_id)
    return Notice(f"{_admit(game, visitor_id).text} {decided.text}")


@step(joining.ADMIT)
def _admit(game: Game, visitor_id: str) -> Notice:
    """The GM's approval counts for more than the seats."""
    visitor = game.need(Visitor, visitor_id)
    user_id = visitor.user_id
    if user_id in game.campaign.gms:
        raise Refusal("They have become a GM since.")
    characters.check_room(game, user_id, "They now play")
    with game.seen_by(None):
        former = _left_behind(game, visitor.codename, user_id)
        if game.named(visitor.codename) is not former:
            text = f"{visitor.codename} has been taken since. `/campaign join` with another name."
            game.tell_person(user_id, Notice(text, "Choose another codename"))
            joining.withdraw(game, user_id)
            return Notice("That codename has been taken since. I have asked them for another.")
        agent = former or _add(game, visitor.codename, user_id)
    agent.consented_at = visitor.consented_at
    with game.seen_by(agent):
        _welcome(game, agent, is_back=former is not None, sounds=True)
    return Notice(f"{agent.codename} is in.")


def _welcome(game: Game, agent: Agent, *, is_back: bool = False, sounds: bool = False) -> Notice:
    agent.status = "active"
    characters.seat(game, agent)
    game.take_in_hand(agent)
    joining.withdraw(game, agent.user_id)
    if visitor := joining.visitor_of(game, agent.user_id):
        visitor.watches = ""
    use_fresh_start(game, agent.user_id)
    game.topics.add(Campaign.TOPIC)
    game.log(Notice(f"<@{agent.user_id}> joined as **{agent.codename}** and agreed to the notice."))
    joining.tell_the_table(game, agent)
    if not is_back:
        game.emit(Joined(agent))
    first = game.rules.welcome_back if is_back else game.rules.first_step
    title = f"Welcome{' back' if is_back else ''}, {agent.codename}"
    welcome = replace(first(game, agent), title=title)
    mail_help = mail_help_in(game)
    if characters.others(game, agent):
        mail_help += f" Your commands are for {agent.codename} now, and `/play` switches."
    game.tell(agent, replace(welcome, text=f"{mail_help}\n\n{welcome.text}"), sounds=sounds)
    prompts.redraw_all(game, [agent.id])
    return replace(welcome, card="")


@move("campaign leave", acting_as=False, when=lambda game: game.own)
def offer_to_leave(game: Game) -> Notice:
    """Leave the campaign"""
    agent = _player(game)
    text = (
        "Anything waiting for your answer is settled without you. "
        "Joining again under the same codename brings a living agent back."
    )
    controls, others = [Button("Leave", leave.of(), "danger")], characters.others(game, agent)
    if others:
        fate = "pass to the GM, so that nobody can tell" if game.rules.anonymous else "go too"
        text += f"\nYour other characters {fate}: {series(each.codename for each in others)}."
        text += " Only the GM can give them back." if game.rules.anonymous else ""
        controls.append(Button(f"Give up only {agent.codename}", _give_up.of()))
    title = f"Leave {plain(game.campaign.name)} as {agent.codename}?"
    return shown.bound(Notice(text, title, (), controls))


@button("roster.give-up")
def _give_up(game: Game) -> Notice:
    game.allow("paused")
    shown.check(game, offer_to_leave(game))
    agent = _player(game)
    if not (others := characters.others(game, agent)):
        raise Refusal("That is your only character. `/campaign leave` takes you out.")
    game.tell_gms(Notice(f"**{agent.codename}** was given up. Their player stays."))
    _take_out(game, agent)
    game.agent = others[0]
    game.take_in_hand(game.agent)
    game.skip_log()
    return Notice(f"{agent.codename} is out. You play {game.agent.codename}.", in_place=True)


@button("roster.leave")
def leave(game: Game) -> Notice:
    game.allow("paused")
    game.is_between_us = True
    shown.check(game, offer_to_leave(game))
    dismiss(game, _player(game), "left the campaign")
    game.skip_log()
    return Notice("You have left the campaign.", in_place=True)


@move("gm remove", by="gm")
def remove(game: Game, codename: Annotated[str, Arg(suggest=everyone, option="agent")]) -> Notice:
    """Remove a player or an NPC from the campaign

    agent: Who goes
    """
    agent = game.find_agent(codename, anyone=True)
    if agent.status == "left":
        raise Refusal(f"{agent.codename} has already left.")
    game.tell(agent, Notice("The GM has removed you from the campaign."))
    dismiss(game, agent, "was removed by the GM")
    game.skip_log()
    agent.barred = not agent.is_npc
    way_back = " To let their player join again, `/gm set` their field `barred` to no."
    return Notice(f"{agent.codename} is out of the campaign.{way_back if agent.barred else ''}")


def dismiss(game: Game, agent: Agent, how: str) -> None:
    """Take away an agent, and with them their player's access."""
    news, others = f"**{agent.codename}** {how}.", characters.others(game, agent)
    names = series(each.codename for each in others)
    if others and game.rules.anonymous:
        news += (
            f" Their player's other characters are your NPCs now, since leaving together would "
            f"show who shared a player: {names}. `/gm remove` takes one out when it suits, and "
            "`/gm substitute` gives one back."
        )
        for each in others:
            take_cards_from(game, each)
            end_absence(game, each)
            each.user_id = None
        prompts.redraw_all(game, [each.id for each in others])
    elif others:
        news += f" Their player's other characters go too: {names}."
    game.tell_gms(Notice(news))
    joining.step_down(game, agent.user_id)
    game.topics |= {PRIVATE} if others else set()
    for each in game.all(
        Agent, lambda a: a is agent or (not a.is_npc and a.user_id == agent.user_id)
    ):
        _take_out(game, each)


def take_cards_from(game: Game, agent: Agent) -> None:
    """They are about to change hands, after which nothing reaches this player's DMs."""
    prompts.take_buttons_from(game, agent)
    close_away_card(game, agent)
    notified.take_notes_from(game, agent)


def _take_out(game: Game, agent: Agent) -> None:
    if agent.in_play:
        prompts.take_buttons_from(game, agent)
        retire(game, agent, "left")
    close_fresh_start(game, agent)
    agent.died, agent.status = agent.died or agent.status == "dead", "left"


def drop_absent(game: Game, user_ids: set[int]) -> None:
    """These people are no longer in the server."""
    for user_id in user_ids:
        joining.withdraw(game, user_id)
        joining.step_down(game, user_id)
    for agent in game.all(Agent, lambda agent: agent.user_id in user_ids):
        if agent.status != "left" and not agent.is_npc:  # one may have passed to the GM by now
            dismiss(game, agent, "left the server")


def retire(game: Game, agent: Agent, status: Literal["dead", "left"]) -> None:
    """Take an agent out of play, so that nothing waits for them."""
    end_absence(game, agent)
    agent.status = status
    game.rules.on_exit(game, agent)
    prompts.excuse(game, agent)


def absence_key(agent: Agent) -> str:
    """Of the timer that brings them back."""
    return f"away:{agent.id}"


def end_absence(game: Game, agent: Agent) -> None:
    was_away, agent.away = agent.away, False
    if was_away and not agent.is_npc:
        timers.cancel(game, absence_key(agent))
        close_away_card(game, agent)


def close_away_card(game: Game, agent: Agent, note: str = "That is over.") -> None:
    if agent.away_card:
        over = Notice(note, "You were away", card=agent.own_card(agent.away_card))
        game.tell_person(agent.user_id, over, mirrored=False)
        agent.away_card = ""


def offer_fresh_start(game: Game, dead: Agent) -> None:
    """After the news of a death. It is a card of its own, so that its button can go."""
    if not (dead.is_npc or game.campaign.solo):
        dead.start_over_card = game.new_id()
        again = Button("Start over", enlist.of(), "primary")
        text = "You can play on under a new codename."
        offer = Notice(text, _NEW_AGENT, controls=[again], card=dead.start_over_card)
        game.tell(dead, offer)


def use_fresh_start(game: Game, user_id: int | None) -> None:
    """Each new character answers one death."""
    if dead := game.first(Agent, lambda each: each.start_over_card and each.user_id == user_id):
        close_fresh_start(game, dead, "You have started over.")


def close_fresh_start(game: Game, agent: Agent, note: str = "No longer open.") -> None:
    if agent.start_over_card:
        over = Notice(note, _NEW_AGENT, card=agent.own_card(agent.start_over_card))
        game.tell_person(agent.user_id, over, mirrored=False)
        agent.start_over_card = ""


def revive(game: Game, agent: Agent) -> None:
    if agent.status == "left" and not agent.is_npc:
        raise Refusal(f"{agent.codename} has left. Only their player can bring them back.")
    close_fresh_start(game, agent)
    if not agent.in_play:
        characters.check_room(game, agent.user_id, "That player now plays")
        characters.seat(game, agent)
    agent.status = "active"


def add_npc(game: Game, codename: str, *, hidden: bool = False) -> Agent:
    agent = _add(game, codename, None)
    agent.hidden = hidden
    game.emit(NpcMade(agent))
    return agent


def add_successor(game: Game, dead: Agent, codename: str) -> Agent:
    """A new agent for the player of a dead one, under the consent they gave."""
    agent = _add(game, codename, dead.user_id)
    agent.consented_at = dead.consented_at
    characters.seat(game, agent)
    game.take_in_hand(agent)
    return agent


def create_npc(game: Game, codename: str, hidden: bool, role: str = "") -> Notice:
    game.require_gm("create an NPC")
    agent = add_npc(game, codename, hidden=hidden)
    ready = templates.equip(game, agent, role)
    return Notice(
        f"**{agent.codename}** is yours to play: put the codename in a command's `acting_as` "
        "option. Whatever is sent to them arrives in the GM channel, with its buttons.",
        fields=[("Ready", ready)] if ready else [],
        controls=[
            replace(command(f"Play {agent.codename}", "play"), acting_as=agent.id),
            new_npc_button(),
        ],
    )


def new_npc_button() -> Button:
    return command("New NPC", "gm npc", "codename", "~role", "note", "portrait", "hidden")


@move("campaign agents", acting_as=False)
def show(game: Game) -> Notice:
    """List the agents in play"""
    if game.is_gm:
        lines = [_gm_line(agent) for agent in game.all(Agent)]
    else:
        lines = [_public_line(game, agent) for agent in game.listed()]
    gms = ", ".join(f"<@{user_id}>" for user_id in game.campaign.gms)
    gms = "The bot" if game.campaign.run_by_bot else gms
    return Notice(
        "\n".join(f"• {line}" for line in lines) or "Nobody has joined yet.",
        title="Agents",
        fields=[("Game", f"{game.rules.title}, {game.campaign.status}"), ("GM", gms)],
    )


@move(
    "sheet",
    call="sheet.show",
    acting_as=False,
    label="Sheet",
    rank=62,
    when=lambda game: game.agent,
)
def show_sheet(
    game: Game, codename: Annotated[str, Arg(suggest=playable, option="agent")] = ""
) -> Notice:
    """Show your agent's sheet

    agent: Another character of yours or, for a GM, any agent
    """
    agent = game.find_agent(codename, anyone=game.is_gm) if codename else game.agent
    if agent is None:
        raise Refusal("Name the agent whose sheet you want, in the `agent` option.")
    if agent is not game.agent and agent not in game.own:
        game.require_gm("read another agent's sheet")
    game.agent = agent  # the sheet's buttons act for its owner
    sheet = game.rules.show_sheet(game, agent)
    return replace(sheet, screen=sheet.screen or show_sheet.of())


def _public_line(game: Game, agent: Agent) -> str:
    """Unless the game is anonymous, the table was told who joined as whom."""
    if game.rules.anonymous or agent.is_npc:
        return agent.codename
    return f"{agent.codename}{' (away)' * agent.away}: <@{agent.user_id}>"


def _gm_line(agent: Agent) -> str:
    notes = ["NPC" if agent.is_npc else f"<@{agent.user_id}>"]
    notes += ["hidden"] if agent.hidden else []
    notes += [] if agent.in_play else [agent.status]
    notes += ["away"] if agent.away else []
    notes += ["barred"] if agent.barred else []
    return f"**{agent.codename}**: {', '.join(notes)}"


def _add(game: Game, codename: str, user_id: int | None) -> Agent:
    if len(game.all(Agent)) >= MOST_AGENTS:
        raise Refusal(f"A campaign holds {MOST_AGENTS} agents at most.")
    codename = free_codename(game, codename)
    _rename_hidden_namesake(game, codename)
    return game.add(Agent(codename=codename, user_id=user_id))


def _rename_hidden_namesake(game: Game, codename: str) -> None:
    """Refusing the name would tell a player that the NPC exists."""
    by_name = {fold(agent.codename): agent for agent in game.all(Agent)}
    if npc := by_name.get(fold(codename)):
        numbered = (f"{codename[: LONGEST_CODENAME - 4].strip()} {number}" for number in count(2))
        former = npc.codename
        npc.codename = next(name for name in numbered if fold(name) not in by_name)
        game.emit(Renamed(npc, former))
        text = f"A player chose the name {codename}, so your hidden NPC is now **{npc.codename}**."
        game.tell_gms(Notice(text))


def _player(game: Game) -> Agent:
    if game.agent is None or game.is_gm:
        raise Refusal("A GM steps down with `/gm dismiss`, or ends the game with `/campaign end`.")
    return game.agent


def _returning(game: Game, codename: str) -> Agent | None:
    """Their own living agent, whom no door keeps them from. A newcomer needs it open."""
    _check_may_join(game)
    if not (agent := _left_behind(game, codename, game.cause.user_id)):
        joining.check_open(game)
    return agent


def _left_behind(game: Game, codename: str, user_id: int | None) -> Agent | None:
    agent = game.named(codename)
    is_theirs = agent and agent.user_id == user_id and agent.status == "left" and not agent.died
    return agent if is_theirs else None


def _check_may_join(game: Game) -> None:
    if game.campaign.status == "ended":
        raise Refusal("This campaign has ended.")
    if game.campaign.solo:
        raise Refusal("That is a solo game. `/solo` starts another.")
    if game.is_gm:
        raise Refusal("You are this campaign's GM. To play a character, create one with `/gm npc`.")
    user_id, barred = game.cause.user_id, game.all(Agent, lambda agent: agent.barred)
    if any(e.user_id == user_id or accounts.is_of(e.barred_account, user_id) for e in barred):
        raise Refusal("The GM removed you from this campaign. Only they can let you back in.")
    if joining.saw_everything(game, user_id):
        raise Refusal("You have watched this campaign's secrets, so you cannot play in it.")
    characters.check_room(game, game.cause.user_id)
