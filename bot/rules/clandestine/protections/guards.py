"""Bodyguards: one to a ward, and only with their consent."""

from dataclasses import replace

from bot.api import MOST_OPTIONS, Agent, Button, Choice, Game, Notice, Refusal, button, prompts
from bot.api import shown, step
from bot.rules.clandestine.models import Protection
from bot.rules.clandestine.sheet import SEALED_QUESTION, report_same_player, tell_each
from bot.rules.clandestine.tables import offer_time


def guard_of(game: Game, ward_id: str) -> str:
    protection = game.get(Protection, ward_id)
    return protection.guard if protection and protection.is_agreed else ""


def involving(game: Game, agent_id: str) -> list[Protection]:
    return game.all(Protection, lambda protection: agent_id in (protection.id, protection.guard))


def describe(game: Game, protection: Protection) -> str:
    verb = "guards" if protection.is_agreed else "is asked to guard"
    return f"{game.name_of(protection.guard)} {verb} {game.name_of(protection.id)}"


def _pair(game: Game, protection: Protection) -> Notice:
    return Notice(game.names_of([protection.guard, protection.id]))


def command(game: Game, codename: str | None) -> Notice:
    me = game.me
    if not codename:
        found = involving(game, me.id)
        return Notice(
            "\n".join(f"{describe(game, each)}." for each in found)
            or "You have no bodyguard and no ward. Name someone in the `guard` option to ask them.",
            title="Bodyguards",
            controls=[
                Button(
                    "Dismiss my bodyguard" if p.id == me.id else f"Leave {game.name_of(p.id)}",
                    shown.bind(_part.of(p.id), _pair(game, p)),
                )
                for p in found[:MOST_OPTIONS]
            ],
        )
    guard = game.find_agent(codename)
    if guard is me:
        raise Refusal("You cannot be your own bodyguard.")
    if old := game.get(Protection, me.id):
        raise Refusal(f"{describe(game, old)}. To end that first, run `/aa bodyguard` alone.")
    request = Notice(
        "You would roll perception for them in any room that you can open. If you notice the "
        "assassin, you face them in your ward's place, and an AA can kill you.",
        title=f"{me.codename} asks you to be their bodyguard",
        cover=SEALED_QUESTION,
    )
    choices = [
        Choice("Accept", _agree.of(me.id), "success"),
        Choice("Decline", _part.of(me.id), "danger"),
    ]
    protection = game.add(Protection(id=me.id, guard=guard.id, asked=True))
    within, lapse = offer_time(game), _lapse.of(me.id)
    prompts.ask(
        game, [guard.id], request, choices, within=within, on_timeout=lapse, about=protection
    )
    return Notice(f"I have asked {guard.codename}, and will DM you the answer.")


def end(game: Game, protection: Protection) -> Notice:
    verb = "no longer guards" if protection.is_agreed else "will not guard"
    game.remove(protection)
    text = f"{game.name_of(protection.guard)} {verb} {game.name_of(protection.id)}."
    exposed = [protection.id] if game.need(Agent, protection.id).in_play else []
    notice = Notice(text, title="Bodyguard")
    tell_each(game, [protection.id, protection.guard], notice, exposed)
    return notice


@step("clandestine.guard")
def _agree(game: Game, ward_id: str) -> None:
    protection = game.need(Protection, ward_id)
    protection.asked, protection.prompt_id = False, ""
    notice = Notice(f"{describe(game, protection)}.", title="Bodyguard")
    tell_each(game, [ward_id, protection.guard], notice, [ward_id])
    report_same_player(game, [ward_id, protection.guard], "A bodyguard and their ward")
    game.skip_log()


@step("clandestine.guard-lapses")
def _lapse(game: Game, ward_id: str) -> None:
    end(game, game.need(Protection, ward_id))


@button("clandestine.unguard")
def _part(game: Game, ward_id: str) -> Notice:
    own = [each for each in involving(game, game.me.id) if each.id == ward_id]
    if not own:
        raise Refusal("That has already ended.")
    shown.check(game, command(game, None), _pair(game, own[0]))
    game.skip_log()
    return replace(end(game, own[0]), in_place=True)
