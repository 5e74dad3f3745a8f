"""What the server's moderators can do. A cog checks their permissions before each of these."""

from bot.rules.features.gm import lifecycle, succession, watching
from bot.rules.features.people import joining, roster
from bot.rules.features.safety import reports
from bot.rules.features.safety.models import Complaint, off_the_record
from bot.rules.kernel import accounts
from bot.rules.kernel.calls import declare
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.safety import Restraint
from bot.rules.kernel.text import plain, series, shorten, timestamp

DO = declare("moderate.do")  # with a key of `DEEDS`, and the id of what it is done to
_PAUSE = "pause"  # the id of the restraint that holds everyone
_MOST_LIFTS = 20


def waiting(game: Game) -> list[str]:
    """The open reports, oldest first. Nobody gets one that is about themself."""
    found = (each for each in game.peek(Complaint) if each.awaits_moderators)
    return [each.id for each in found if not each.concerns(game, game.cause.user_id)]


def read(game: Game, report_id: str) -> Notice:
    made = _open(game, report_id)
    _record(game, "read a report", made)
    by = f"<@{made.by}>" if made.by else "someone who has since been erased"
    notice = reports.as_notice(
        made, f"A report in {plain(game.campaign.name)}", f"From {by}, {timestamp(made.at, 'R')}."
    )
    ways = [
        Button("Who sent it", DO.of("who", made.id), "primary"),
        Button("Mute them", DO.of("mute", made.id), "danger"),
        Button("Remove them", DO.of("ask", made.id), "danger"),
    ]
    return replace(
        notice,
        fields=[*notice.fields, ("Moderators so far", "\n".join(made.trail))],
        controls=[*ways, *_pause_button(game), Button("Close the report", DO.of("close", made.id))],
    )


def campaign(game: Game, _key: str) -> Notice:
    """What moderators have done there, and nothing of the game."""
    _record(game, "opened this campaign in `/moderate`")
    people = [each for each in game.peek(Restraint) if each.account][-_MOST_LIFTS:]
    lines, lifts = [], []
    for number, each in enumerate(people, 1):
        made = game.get(Complaint, each.report_id)
        over = (
            f", over “{plain(shorten(made.text or made.evidence[0][0], 60))}”"
            if made and made.evidence
            else ""
        )
        lines.append(
            f"{number}. {'Removed' if each.removed else 'Muted'} {timestamp(each.at)}{over}"
        )
        lifts.append(Button(f"Lift {number}", DO.of("lift", each.id)))
    text = "\n".join(lines) or "Nobody is muted or removed."
    return Notice(text, plain(game.campaign.name), controls=[*_pause_button(game), *lifts])


def who(game: Game, report_id: str) -> Notice:
    made = _open(game, report_id)
    if made.by == game.cause.user_id and game.own and game.campaign.status != "ended":
        raise Refusal(
            "This is your own report, in a game that you play, so another moderator must look. "
            "You can still mute or remove its sender."
        )
    _record(game, "looked up who sent a reported message", made)
    if made.sender:
        return Notice(f"It was sent by <@{made.sender}>.")
    erased = "Its sender has had themself erased. A mute or a removal holds if they come back."
    return Notice(erased if made.account else "This report leads to no one account.")


def mute(game: Game, report_id: str) -> Notice:
    user_id = _restrain(game, report_id, removed=False)
    if user_id in _members(game):
        title = f"A moderator has muted you in {plain(game.campaign.name)}"
        game.tell_person(user_id, Notice("You cannot move or send mail until they lift it.", title))
    return Notice("They are muted there: no mail and no moves. **Campaigns** lifts it.")


def ask_to_remove(game: Game, report_id: str) -> Notice:
    made = _open(game, report_id)
    text = "Their characters leave play, and they cannot join again. A GM loses the campaign."
    return Notice(
        text, "Remove its sender?", controls=[Button("Confirm", DO.of("remove", made.id), "danger")]
    )


def remove(game: Game, report_id: str) -> Notice:
    user_id = _restrain(game, report_id, removed=True)
    watching.drop(game, {user_id})
    if user_id in _members(game):
        text = f"A moderator has removed you from {plain(game.campaign.name)}."
        game.tell_person(user_id, Notice(text))
        joining.withdraw(game, user_id)
        theirs = game.all(Agent, lambda agent: agent.user_id == user_id and agent.status != "left")
        if user_id in game.campaign.gms:
            succession.depose(game, user_id)
        elif game.campaign.status != "ended":
            roster.dismiss(game, max(theirs, key=lambda e: e.in_play), "was removed by a moderator")
    return Notice(
        "They are out of this campaign. To keep them off the server, use Discord's ban.",
        in_place=True,
    )


def close(game: Game, report_id: str) -> Notice:
    made = _open(game, report_id)
    _record(game, "closed a report", made)
    reports.close(game, made)
    return Notice("The report is closed. `/moderate` shows the next.", in_place=True)


def pause(game: Game, _key: str) -> Notice:
    if game.get(Restraint, _PAUSE) or game.campaign.status == "ended":
        raise Refusal("That campaign is paused already, or has ended.")
    _record(game, "paused the campaign. Only a moderator can resume it", is_news=True)
    game.add(Restraint(id=_PAUSE, at=game.real_now))
    if game.campaign.status == "running":
        lifecycle.stop_clocks(game)
    text = "Clocks, moves and mail between players wait until a moderator resumes it."
    game.announce(Notice(text, "A moderator has paused this campaign"), game.campaign.table_id)
    return Notice(f"{plain(game.campaign.name)} is paused.", controls=_pause_button(game))


def lift(game: Game, key: str) -> Notice:
    held, user_id = game.need(Restraint, key), game.cause.user_id
    against = [e for e in game.peek(Complaint) if e.awaits_moderators and e.concerns(game, user_id)]
    if against or accounts.is_of(held.account, user_id):
        raise Refusal("Another moderator must decide that.")
    game.remove(held)
    if held.account:
        _record(game, f"lifted a {'removal' if held.removed else 'mute'}", is_news=True)
        for person in (each for each in _members(game) if held.holds(each)):
            game.tell_person(person, Notice("A moderator has lifted your mute."))
        return Notice("They can join again." if held.removed else "They can play again.")
    _record(game, "lifted the moderators' pause", is_news=True)
    # A pause that someone else began is theirs to end.
    if game.campaign.stopped_at == held.at and (game.campaign.gms or game.campaign.run_by_bot):
        lifecycle.resume.rule(game)
    return Notice("The moderators' pause is over.")


DEEDS = {
    "campaign": campaign, "who": who, "mute": mute, "ask": ask_to_remove, "remove": remove,
    "close": close, "pause": pause, "lift": lift,
}  # fmt: skip


def unraised(game: Game) -> tuple[list[str], set[int]]:
    """The reports that moderators have not heard of, and whom the alert should not mention."""
    new = [each for each in game.peek(Complaint) if each.awaits_moderators and not each.raised]
    concerned = {each for each in _members(game) if all(e.concerns(game, each) for e in new)}
    return [each.id for each in new], concerned


def note_raised(report_ids: list[str], game: Game) -> None:
    off_the_record(game)
    for made in game.all(Complaint, lambda each: each.id in report_ids):
        made.raised = True


def _open(game: Game, report_id: str) -> Complaint:
    if report_id not in waiting(game):
        raise Refusal("That report is no longer open.")
    return game.need(Complaint, report_id)


def _members(game: Game) -> set[int]:
    playing = (each.user_id for each in game.peek(Agent) if each.status != "left")
    return {*filter(None, playing), *game.campaign.gms}


def _restrain(game: Game, report_id: str, *, removed: bool) -> int:
    """Returns the sender's Discord ID, if they are in the campaign."""
    made = _open(game, report_id)
    if not made.account:
        raise Refusal("This report leads to no one account. You can still pause the campaign.")
    user_id = next((e for e in _members(game) if accounts.is_of(made.account, e)), made.sender or 0)
    for old in game.all(
        Restraint, lambda e: e.account and (e.account == made.account or e.holds(user_id))
    ):
        if old.removed or not removed:
            raise Refusal(f"They are {'removed' if old.removed else 'muted'} already.")
        game.remove(old)
    game.add(Restraint(at=game.real_now, account=made.account, removed=removed, report_id=made.id))
    names = series(each.codename for each in game.peek(Agent) if each.user_id == user_id)
    whom = "a GM" if user_id in game.campaign.gms else names and f"the player of {names}"
    deed = "removed" if removed else "muted"
    _record(
        game, f"{deed} {whom or 'someone who has gone'}", made, f"{deed} its sender", is_news=True
    )
    return user_id


def _pause_button(game: Game) -> list[Button]:
    if game.get(Restraint, _PAUSE):
        return [Button("Resume the campaign", DO.of("lift", _PAUSE))]
    is_live = game.campaign.status != "ended"
    return [Button("Pause the campaign", DO.of("pause", ""), "danger")] if is_live else []


def _record(
    game: Game, deed: str, made: Complaint | None = None, brief: str = "", *, is_news: bool = False
) -> None:
    """The GM hears of each use, but never what a report says or who made it."""
    off_the_record(game)
    moderator = f"<@{game.cause.user_id}>"
    game.tell_gms(Notice(f"The moderator {moderator} {deed}."), needs_them=is_news)
    if made and not any(each.startswith(f"{moderator} {brief or deed}") for each in made.trail):
        made.trail.append(f"{moderator} {brief or deed}, {timestamp(game.real_now, 'R')}")
