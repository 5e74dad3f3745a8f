"""A contract: what each party sees of it, and how it ends."""

from collections.abc import Collection
from dataclasses import replace

from bot.api import Game, Notice, count, plain, prompts, quote
from bot.rules.clandestine.models import ClosedContract, Contract, Terms
from bot.rules.clandestine.rolls import dice
from bot.rules.clandestine.sheet import redraw_for, report_same_player, serial, sheet_of, tell_each
from bot.rules.clandestine.stalking_logs import logs
from bot.rules.clandestine.tables import ClandestineTables


def title(game: Game, contract: Terms) -> str:
    return f"{contract.kind.upper()} contract on {game.name_of(contract.target)}"


def find(game: Game, contract_id: str) -> Terms | None:
    return game.get(Contract, contract_id) or game.get(ClosedContract, contract_id)


def particulars(game: Game, contract: Terms) -> list[tuple[str, str]]:
    """For its parties and the Minister, and never for its target."""
    target = sheet_of(game, contract.target)
    team = (
        f"{game.name_of(each)} ({plain(sheet_of(game, each).registration)})"
        for each in contract.assassins
    )
    fields = [
        ("Number", contract.number),
        ("Target", f"{game.name_of(contract.target)}, {target.figures}"),
        ("Employer", game.name_of(contract.employer)),
        ("Assassins" if contract.assassins[1:] else "Assassin", "\n".join(team)),
        ("Purpose", contract.purpose.capitalize()),
        *warnings(game, contract),
    ]
    words = [
        ("From the employer", contract.message),
        ("Reason", contract.reason),
        ("Evidence", contract.evidence),
    ]
    return [(name, text) for name, text in (*fields, *((n, quote(t)) for n, t in words)) if text]


def warnings(game: Game, contract: Terms) -> list[tuple[str, str]]:
    """From the registry alone: enhancers are their bearers' secret."""
    tables, target = ClandestineTables.of(game), sheet_of(game, contract.target)
    sides = [sheet_of(game, each).forum_dice.sides for each in contract.assassins]
    best = dice.hits(tables, 2 * sides)
    needed = dice.hits_needed(tables, contract.kind, target.forum_dice)
    if best >= needed:
        return []
    deed, match = (
        ("kill", "death match") if contract.kind == "aa" else ("subdue", "Sequestor Match")
    )
    text = (
        f"It takes {count(needed, 'hit')} to {deed} {game.name_of(contract.target)}, and "
        f"{game.names_of(contract.assassins)} can roll {best} at most. Without better dice or an "
        f"enhancer, this succeeds only if the target chooses a {match} and loses it."
    )
    return [("Warning", text)]


def check_parties(game: Game, contract: Terms) -> None:
    report_same_player(game, [*contract.parties, contract.target], f"The {title(game, contract)}")


def one_line(game: Game, contract: Terms) -> str:
    number = f" `{contract.number}`" if contract.number else ""
    return (
        f"**{title(game, contract)}**{number}: {game.names_of(contract.assassins)} for "
        f"{game.name_of(contract.employer)}. {contract.status.rstrip('.')}."
    )


def standing(game: Game, contract: Terms) -> str:
    team = f"{game.names_of(contract.assassins)} for {game.name_of(contract.employer)}"
    number = f"\n-# {contract.number}" if contract.number else ""
    return f"{team}. {contract.status.rstrip('.')}.{number}"


def show_status(game: Game, contract: Terms) -> None:
    """On the assassins' card, once there is nothing left to prepare."""
    if contract.has_card:
        look = Notice(contract.status, title(game, contract), particulars(game, contract))
        redraw_for(game, contract.assassins, replace(look, card=contract.id))


def give_number(game: Game, contract: Contract) -> None:
    taken = {each.number for each in (*game.all(Contract), *game.all(ClosedContract))}
    contract.number = serial(game, contract.kind.upper(), taken)
    contract.stage = "approved"


def approve(game: Game, contract: Contract) -> Notice:
    give_number(game, contract)
    prompts.close_about(game, contract, "No longer open.")
    show_status(game, contract)
    room = "a member or private room" if contract.kind == "aa" else "a member room"
    notice = Notice(
        f"The assassin may now make the attempt, with `/play` or `/{contract.kind} attempt` in "
        f"{room}. Its number is **{contract.number}**.",
        title=f"Approved: {title(game, contract)}",
        fields=warnings(game, contract),
    )
    tell_each(game, contract.parties, notice, contract.assassins)
    return notice


def free_logs(game: Game, contract: Contract) -> None:
    for assassin in contract.assassins:
        for log in logs.kept_by(game, assassin):
            if log.contract == contract.id:
                log.contract = ""


def close(game: Game, contract: Contract, outcome: str, alerted: Collection[str] = ()) -> Notice:
    """Logs are spent only by a contract that was approved."""
    if contract.stage == "submitted":
        free_logs(game, contract)
    game.remove(contract)
    closed = ClosedContract(**{**dict(contract), "stage": "closed", "outcome": outcome})
    show_status(game, game.add(closed))
    notice = Notice(outcome, title=f"Closed: {title(game, contract)}")
    if not game.campaign.solo:  # the transcript has just said it
        tell_each(game, contract.parties, notice, alerted)
    return notice
