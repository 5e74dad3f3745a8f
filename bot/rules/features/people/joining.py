"""The door: the notice before joining, who may come in, and how the table hears of it."""

from dataclasses import replace
from datetime import datetime, timedelta

from pydantic import Field

from bot.rules.features.mail import delivery
from bot.rules.features.people import privacy
from bot.rules.kernel import accounts, approvals
from bot.rules.kernel.authors import Words
from bot.rules.kernel.calls import Call, declare, step
from bot.rules.kernel.campaign import PRIVATE, Agent, Campaign, Visitor
from bot.rules.kernel.entities import Entity
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice, Question
from bot.rules.kernel.prompts import Choice
from bot.rules.kernel.text import plain, quote

CONSENT = (
    "• **The GM reads everything** you send me or get from me: mail, DMs, edits, deletions, "
    "secret commands and your casebook's notes.\n"
    "• **Other players may intercept your mail** where the rules allow it.\n"
    "• **The GM may let a spectator read it too.** I tell you first.\n"
    "• **The GM can give your agent to a substitute**, who then reads all that it was sent.\n"
    "• **I store** your Discord ID, your agent, your messages and your files, on the "
    "machine of whoever hosts me. `/campaign forget` erases you.\n"
    "• **When the campaign ends**, the GM may publish its secrets and mail in a debrief."
)
_WITHOUT_GM = (
    "• **I run this game, and keep a sealed copy of everything** you send me or get from me, "
    "your casebook's notes too. Someone with Manage Server can take over as GM, in public, and "
    "then reads it all.\n"
    "• **Other players may intercept your mail** where the rules allow it.\n"
    "• **The founder may let a spectator read it too.** I tell you first.\n"
    "• **I store** your Discord ID, your agent, your messages and your files, on the "
    "machine of whoever hosts me. `/campaign forget` erases you.\n"
    "• **When the game ends, I publish** its secrets and mail in a debrief."
)
MOST_APPLICATIONS = 50
ADMIT = declare("door.admit")  # the roster adds the agent
ADMIT_READER = declare("door.admit-reader")
TAKE_OVER = declare("door.take-over")  # it copies stored letters, so a cog answers
DECLINE = declare("door.decline")
_RUSH = timedelta(minutes=30)  # those who join within it share one post
_MOST_IN_A_POST = 20


class Arrivals(Entity):
    """The table's latest post of who has joined."""

    KIND = "arrivals"
    card: str = ""
    since: datetime | None = None
    agent_ids: list[str] = Field(default_factory=list)


class Subjects(Entity):
    """What this table keeps out of its story."""

    KIND = "subjects"
    text: Words = ""


def consent(game: Game, title: str, agree: Call, lead: str = "") -> Notice:
    is_bots = game.campaign.run_by_bot
    who = "No player" if is_bots else "Only the GM"
    secrecy = f"\n\n{who} will know that this codename is you." if game.rules.anonymous else ""
    more = f"\n• {game.rules.stores}" if game.rules.stores else ""
    if subjects := game.one(Subjects).text:
        secrecy += f"\n\n**This table keeps these subjects out:**\n{quote(subjects)}"
    if any(each.watches == "everything" for each in game.peek(Visitor)):
        more += "\n• **A spectator reads** the agents' mail and secret moves."
    controls = [Button("I agree", agree, "success"), privacy.BUTTON]
    return Notice(
        lead + (_WITHOUT_GM if is_bots else CONSENT) + more + secrecy,
        title,
        controls=controls,
        plain=True,
    )


def visitor_of(game: Game, user_id: int | None) -> Visitor | None:
    return game.first(Visitor, lambda each: user_id and each.user_id == user_id)


def note_visitor(game: Game, user_id: int | None) -> Visitor:
    return visitor_of(game, user_id) or game.add(Visitor(user_id=user_id))


def saw_everything(game: Game, user_id: int | None) -> bool:
    """As a spectator, so they can never play here."""
    return any(accounts.is_of(each.saw_everything, user_id) for each in game.peek(Visitor))


def step_down(game: Game, user_id: int | None) -> None:
    if visitor := visitor_of(game, user_id):
        visitor.founded = False


def invitation(game: Game, user_id: int | None) -> Notice | None:
    """For someone whom the GM has asked to be a substitute."""
    visitor = visitor_of(game, user_id)
    agent = game.get(Agent, visitor.offered) if visitor else None
    if agent is None:
        return None
    title = f"Take over {agent.codename} in {plain(game.campaign.name)}?"
    lead = "The GM offers you this agent, with their history and what waits for them.\n\n"
    notice = consent(game, title, TAKE_OVER.of(agent.id), lead)
    decline = Button("No, thank you", DECLINE.of(agent.id))
    return replace(notice, controls=[*notice.controls, decline])


def check_open(game: Game) -> None:
    """Whoever plays has a seat. A full table reads as a closed one, so that nobody counts it."""
    settings = game.one(game.rules.settings)
    seated = {agent.user_id for agent in game.all(Agent, lambda agent: agent.status != "left")}
    is_full = settings.seats and len(seated - {None}) >= settings.seats
    if game.cause.user_id not in seated and (settings.joining == "closed" or is_full):
        raise Refusal(f"{plain(game.campaign.name)} is not taking new players. Ask its GM.")


def needs_approval(game: Game) -> bool:
    """Someone who starts over after a death has been let in already."""
    is_starting_over = game.own and not any(agent.in_play for agent in game.own)
    return not is_starting_over and game.one(game.rules.settings).joining == "approval"


def apply(game: Game, codename: str) -> Notice:
    user_id = game.cause.user_id
    if len(game.all(Visitor, lambda each: each.codename)) >= MOST_APPLICATIONS:
        raise Refusal("Many people are waiting for the GM's answer. Please try again later.")
    visitor = note_visitor(game, user_id)
    if visitor.codename == codename:
        raise Refusal("The GM has your request. I will DM you their answer.")
    visitor.codename, visitor.consented_at = codename, game.real_now
    game.can_flood = game.is_between_us = True
    game.topics |= {Campaign.TOPIC, PRIVATE}
    why = Question("reason", "Why?", "Only they read it", long=True, limit=approvals.LONGEST_REASON)
    text, more = f"<@{user_id}> has agreed to the notice.", []
    if is_reader := game.standing.reads_gm_channel:
        text += (
            " **They can read the GM channel**, as the server's owner and Administrators always "
            f"can. To let them in: {delivery.BY_DM} **Accept reader** lets them read every secret."
        )
        more.append(Choice("Mirror by DM", ADMIT_READER.of(visitor.id, True), "success"))
        more.append(Choice("Accept reader", ADMIT_READER.of(visitor.id, False), "danger"))
    approvals.ask(
        game,
        visitor,
        Notice(text, f"{codename} asks to join"),
        approve=None if is_reader else ADMIT.of(visitor.id),
        reject=turn_away.of(visitor.id),
        more=[*more, Choice("Reject with a reason", turn_away.of(visitor.id), questions=[why])],
    )
    lead = (
        "You can read the GM channel, so the GM decides"
        if is_reader
        else "The GM decides who joins"
    )
    return Notice(f"{lead}. I will DM you their answer.", in_place=True)


@step("door.turn-away")
def turn_away(game: Game, visitor_id: str) -> Notice:
    visitor = game.need(Visitor, visitor_id)
    visitor.codename = ""
    game.topics |= {Campaign.TOPIC, PRIVATE}
    text = f"The GM has not let you in.\n{quote(game.sign(game.filled.text('reason')))}".strip()
    title = f"Your request to join {plain(game.campaign.name)}"
    game.tell_person(visitor.user_id, Notice(text, title))
    return Notice("They have been told.")


def withdraw(game: Game, user_id: int | None) -> None:
    """They have gone, or come in: neither their request nor the GM's offer stands."""
    if visitor := visitor_of(game, user_id):
        approvals.withdraw(game, visitor)
        visitor.codename = ""
        close_offer(game, visitor)


def close_offer(game: Game, visitor: Visitor, note: str = "This offer is closed.") -> None:
    """The note takes the place of the invitation's buttons."""
    if visitor.card and (sent := invitation(game, visitor.user_id)):
        closed = replace(sent, text=f"{sent.text}\n\n*{note}*", controls=(), card=visitor.card)
        game.tell_person(visitor.user_id, closed, mirrored=False)
    visitor.offered = visitor.card = ""


def tell_the_table(game: Game, agent: Agent) -> None:
    if game.rules.anonymous:
        return
    post = game.one(Arrivals)
    is_recent = post.since and timedelta() <= game.real_now - post.since < _RUSH
    if not is_recent or len(post.agent_ids) >= _MOST_IN_A_POST:
        post.card, post.since, post.agent_ids = game.new_id(), game.real_now, []
    post.agent_ids.append(agent.id)
    joined = game.all(Agent, lambda each: each.id in post.agent_ids and not each.is_npc)
    lines = [f"<@{each.user_id}> joins as **{each.codename}**." for each in joined]
    game.announce(Notice("\n".join(lines), card=post.card))
