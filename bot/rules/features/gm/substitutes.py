"""Giving an agent, with their history and open questions, to a new player."""

from dataclasses import replace

from bot.rules.features.mail.writing import Talking, Unanswered
from bot.rules.features.people import characters, joining, roster
from bot.rules.features.waiting import play_screen
from bot.rules.features.waiting.pending import Presence
from bot.rules.kernel import prompts
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import GM, PRIVATE, Agent, Campaign, InHand, Visitor
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.text import plain, series


def offer(game: Game, codename: str, user_id: int) -> Notice:
    """Nothing changes hands until they agree."""
    game.require_gm("bring in a substitute")
    agent = game.find_agent(codename, anyone=True)
    _check(game, agent, user_id)
    visitor = joining.note_visitor(game, user_id)
    for earlier in game.all(Visitor, lambda each: each.offered == agent.id or each is visitor):
        joining.close_offer(game, earlier)
    visitor.offered = agent.id
    asked = (
        f"I do not DM someone who has not joined, so **ask <@{user_id}> to press Join** at the "
        "table. It shows them your offer."
    )
    if game.first(Agent, lambda each: each.user_id == user_id and each.status != "left"):
        invitation, visitor.card = joining.invitation(game, user_id), game.new_id()
        assert invitation
        game.tell_person(user_id, replace(invitation, card=visitor.card))
        asked = f"I have asked <@{user_id}> by DM; **Join** at the table shows them the same."
    game.topics |= {Campaign.TOPIC, PRIVATE}
    kept = series(each.codename for each in characters.others(game, agent))
    return Notice(
        f"{asked} {agent.codename} changes hands when they agree."
        + (kept and f" Its player keeps {kept}, for whom you can do the same."),
        controls=[Button("Withdraw the offer", _decline.of(agent.id), "danger")],
    )


def offered(game: Game, agent_id: str) -> Agent:
    visitor = joining.visitor_of(game, game.cause.user_id)
    if visitor is None or visitor.offered != agent_id:
        raise Refusal("That offer is no longer open.")
    return game.need(Agent, agent_id)


def take_over(game: Game, agent_id: str) -> Notice:
    game.allow("paused")
    agent, user_id = offered(game, agent_id), game.cause.user_id
    assert user_id
    _check(game, agent, user_id)
    joining.close_offer(game, joining.note_visitor(game, user_id), "You agreed.")
    joining.withdraw(game, user_id)
    _release(game, agent)
    agent.user_id, agent.consented_at, agent.status = user_id, game.real_now, "active"
    agent.hidden = agent.barred = False
    agent.taken_over_at, agent.barred_account = game.real_now, ""
    characters.seat(game, agent)
    game.take_in_hand(agent)
    roster.use_fresh_start(game, user_id)
    game.agent = agent
    game.topics.add(Campaign.TOPIC)
    game.log(Notice(f"<@{user_id}> agreed to the notice, and now plays **{agent.codename}**."))
    if not game.rules.anonymous:
        game.announce(Notice(f"<@{user_id}> takes over **{agent.codename}**."))
    welcome = Notice(
        "`/inbox` and `/campaign dossier` hold all that your agent was sent, and `/play` shows "
        "what waits for you. What you type here reaches the GM.",
        f"You now play {agent.codename}",
    )
    game.tell(agent, welcome)
    prompts.redraw_all(game, [agent.id])
    if agent.away:
        play_screen.BACK.run(game)
    return replace(welcome, in_place=True)


@button(joining.DECLINE, guests=True)
def _decline(game: Game, agent_id: str) -> Notice:
    game.allow("paused")
    if not game.is_gm:
        offered(game, agent_id)
    visitor = game.first(Visitor, lambda each: each.offered == agent_id)
    if visitor is None:
        raise Refusal("That offer is no longer open.")
    joining.close_offer(game, visitor)
    game.topics |= {Campaign.TOPIC, PRIVATE}
    game.skip_log()
    text = f"<@{visitor.user_id}> will not take over {game.name_of(agent_id)}."
    game.tell_gms(Notice(text, "No substitute"), needs_them=True)
    return Notice("The offer is closed.", in_place=True)


def _check(game: Game, agent: Agent, user_id: int) -> None:
    if agent.status == "dead" or agent.died:
        raise Refusal(f"{agent.codename} is dead. `/gm set` their field `alive` first.")
    if user_id in game.campaign.gms:
        raise Refusal(f"<@{user_id}> is a GM here, and plays agents with `acting_as`.")
    if joining.saw_everything(game, user_id):
        raise Refusal(f"<@{user_id}> has watched this campaign's secrets, and cannot play in it.")
    if not characters.has_room(game, user_id) or agent in characters.of(game, user_id):
        raise Refusal(f"<@{user_id}> already plays in this campaign.")


def _release(game: Game, agent: Agent) -> None:
    """Its last player loses all access, and can still be forgotten."""
    for kind in (Talking, Presence, InHand):
        if theirs := game.get(kind, agent.id):
            game.remove(theirs)
    if (user_id := agent.user_id) is None:
        return
    joining.note_visitor(game, user_id).played.append(agent.id)
    for question in game.all(Unanswered, lambda m: (m.sender, m.addressee) == (agent.id, GM)):
        question.writer_has_gone = True
    kept = series(each.codename for each in characters.others(game, agent))
    if agent.status != "left":
        text = f"The GM has given {agent.codename} to another player. Thank you for playing."
        title = f"You still play {kept}" if kept else f"You are out of {plain(game.campaign.name)}"
        game.tell_person(user_id, Notice(text, title))
        roster.take_cards_from(game, agent)
    for past in game.all(Agent, lambda each: each.user_id == user_id and each is not agent):
        if not kept:
            roster.close_fresh_start(game, past)
            past.died, past.status = past.died or past.status == "dead", "left"
