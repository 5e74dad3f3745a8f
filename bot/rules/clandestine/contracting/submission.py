"""The assassin completes a contract, and the Minister judges it."""

from dataclasses import replace

from bot.api import GM, PRIVATE, Button, Choice, Form, Game, Notice, Option, Question, Refusal
from bot.api import Agent, Item, approvals, button, casebook, count, move, quote, screen, series
from bot.api import shown, step
from bot.rules.clandestine.contracting import contracts
from bot.rules.clandestine.models import Attempt, ClosedContract, Contract, Purpose, Terms
from bot.rules.clandestine.protections import limits
from bot.rules.clandestine.sheet import SEALED_QUESTION, licensed_me, redraw_for, tell_each
from bot.rules.clandestine.stalking_logs import logs
from bot.rules.clandestine.tables import ClandestineTables

_PURPOSES: dict[Purpose, str] = {
    "political": "To stop a vote, a decision or a war",
    "ransom": "For gold",
}
_GUIDANCE = {
    "aa": "Death threats and harassment are good reasons. Name-calling, a lost spar and a "
    "lovers' quarrel are not.",
    "ka": "Only politics and ransom are good reasons. Enslavement and a lovers' quarrel are not.",
}
_LISTED = 25


def hand_out(game: Game, contract: Contract) -> None:
    contract.has_card = True
    tell_each(game, contract.assassins, _card(game, contract), contract.assassins)


def _card(game: Game, contract: Contract) -> Notice:
    return replace(_view(game, contract, assassin=True), files=(), card=contract.id)


def _redraw(game: Game, contract: Contract) -> None:
    if contract.has_card:
        redraw_for(game, contract.assassins, _card(game, contract))


def _redraw_waiting(game: Game, assassins: list[str], target: str) -> list[Contract]:
    """Those that count on the same logs, of which there are now more or fewer."""
    waiting = game.all(
        Contract,
        lambda c: c.stage == "preparing" and c.target == target and {*assassins} & {*c.assassins},
    )
    for contract in waiting:
        _redraw(game, contract)
    return waiting


def _close(game: Game, contract: Contract, outcome: str) -> Notice:
    notice = contracts.close(game, contract, outcome)
    if contract.stage == "submitted":
        _redraw_waiting(game, contract.assassins, contract.target)
    return notice


@move("aa contracts", label="Contracts", call="clandestine.contracts")
def listing(game: Game) -> Notice:
    """List your AA and KA contracts, to complete, submit or withdraw one"""
    found = items(game, game.agent)
    text = "" if found else "There are none yet. `/aa contract` and `/ka contract` sign one."
    return screen(listing.of(), "Contracts", text, found)


def items(game: Game, viewer: Agent | None) -> list[Item]:
    """The open ones, and then the latest that have closed. The Minister sees them all."""

    def is_theirs(contract: Terms) -> bool:
        return viewer is None or viewer.id in contract.parties

    still_open = game.all(Contract, is_theirs)[::-1]
    closed = game.all(ClosedContract, is_theirs)[::-1][: max(_LISTED - len(still_open), 0)]
    return [
        Item(
            contracts.title(game, each),
            contracts.standing(game, each),
            [Button("Open", show.of(each.id))],
        )
        for each in (*still_open, *closed)
    ]


def with_next_step(game: Game, notice: Notice, assassin: str, target: str) -> Notice:
    """A log is kept. Each contract that waits for it is redrawn, and gets a button here."""
    waiting = _redraw_waiting(game, [assassin], target)
    buttons = [Button(f"Open the {c.kind.upper()} contract", show.of(c.id)) for c in waiting[:5]]
    return replace(notice, controls=buttons)


@button("clandestine.open-contract")
def _open(game: Game, _menu: int = 0) -> Notice:
    """A call's name is in menus that were already sent."""
    return show(game, game.filled.text())


@button("clandestine.show-contract")
def show(game: Game, contract_id: str) -> Notice:
    contract = _own(game, contract_id)
    is_assassin = bool(game.agent and game.agent.id in contract.assassins)
    return _view(game, contract, assassin=is_assassin)


def _own(game: Game, contract_id: str) -> Terms:
    contract = contracts.find(game, contract_id)
    if contract is None or (game.agent and game.agent.id not in contract.parties):
        raise Refusal("You have no such contract.")
    return contract


def _to_prepare(game: Game, contract_id: str) -> Contract:
    contract = _own(game, contract_id)
    if licensed_me(game).id not in contract.assassins:
        raise Refusal("That is for the contract's assassin.")
    if contract.stage != "preparing":
        raise Refusal(f"The contract cannot be changed now. {contract.status.rstrip('.')}.")
    return game.need(Contract, contract_id)


def _logs_short(game: Game, contract: Terms) -> int:
    found = logs.usable(game, contract.assassins, contract.target)
    return ClandestineTables.of(game).logs.days - len(found)


def _missing(game: Game, contract: Terms) -> str:
    short = _logs_short(game, contract)
    gaps = (
        not contract.reason and "the reason",
        contract.kind == "aa" and not (contract.evidence or contract.files) and "the evidence",
        short > 0 and count(short, "stalking log"),
    )
    return series(gap for gap in gaps if gap)


def _case(contract: Terms) -> Notice:
    """What any of its assassins can rewrite."""
    files = [(file.name, file.digest) for file in contract.files]
    return Notice(contract.reason, contract.purpose, [("", contract.evidence), *files])


def _view(game: Game, contract: Terms, *, assassin: bool) -> Notice:
    text, fields = contract.status, contracts.particulars(game, contract)
    controls = []
    if assassin and contract.stage == "preparing":
        missing = _missing(game, contract)
        text = f"Still missing: {missing}." if missing else "It is ready for the Minister."
        progress = logs.progress(game, contract.assassins, contract.target)
        how = "\nKeep a log with `/play` or `/aa log`, in a room where you both play."
        fields.append(("Logs", progress + how * bool(_logs_short(game, contract))))
        controls += [
            Button("Reason and evidence", _ask_reason.of(contract.id), "primary"),
            Button("Submit", shown.bind(_submit.of(contract.id), _case(contract)), "success"),
        ]
    if assassin and contract.number and not contract.is_revealed:
        controls.append(Button("Reveal the employer", reveal.of(contract.id, False)))
    if contract.stage != "closed":
        if game.is_gm and game.agent is None and not (assassin or contract.number):
            waive = shown.bind(_waive.of(contract.id), _case(contract))
            controls.append(Button("Approve as it is", waive, "success"))
        controls.append(Button("Withdraw", _withdraw.of(contract.id, False), "danger"))
    return Notice(text, contracts.title(game, contract), fields, controls, contract.files)


@button("clandestine.ask-reason")
def _ask_reason(game: Game, contract_id: str) -> Form:
    contract = _to_prepare(game, contract_id)
    hint = _GUIDANCE[contract.kind].partition(". ")[0] + "."
    evidence = "Paste the log of the threat. " if contract.kind == "aa" else ""
    evidence += "This form goes to the employer, the Minister and the debrief."
    questions = [
        Question("reason", "The reason", hint, contract.reason, long=True, limit=900),
        Question("evidence", "The evidence", evidence, contract.evidence, False, long=True),
        Question("files", "Or attach it", required=False, upload=True, most=3),
    ]
    if contract.kind == "ka":
        options = [
            Option(purpose, purpose.capitalize(), meaning, purpose == contract.purpose)
            for purpose, meaning in _PURPOSES.items()
        ]
        questions.insert(0, Question("purpose", "The purpose", options=options))
    send = shown.bind(_give_reason.of(contract.id), _case(contract))
    return Form("Reason and evidence", questions, send)


@button("clandestine.give-reason")
def _give_reason(game: Game, contract_id: str) -> Notice:
    contract, filled = _to_prepare(game, contract_id), game.filled
    shown.check(game, _view(game, contract, assassin=True), _case(contract))
    if contract.kind == "ka":
        contract.purpose = next((p for p in _PURPOSES if p == filled.text("purpose")), "")
        if not contract.purpose:
            raise Refusal("A KA needs a political or a ransom reason.")
    contract.reason = game.sign(filled.text("reason"), was=contract.reason)
    contract.evidence = game.sign(filled.text("evidence"), was=contract.evidence)
    contract.files = [game.keep(file) for file in filled.files] or contract.files
    _redraw(game, contract)
    return replace(_view(game, contract, assassin=True), in_place=True)


@button("clandestine.submit-contract")
def _submit(game: Game, contract_id: str) -> Notice:
    contract = _to_prepare(game, contract_id)
    shown.check(game, _view(game, contract, assassin=True), _case(contract))
    limits.check_team(game, contract.kind, contract.assassins, contract.target)
    if missing := _missing(game, contract):
        raise Refusal(f"The contract still lacks {missing}.")
    found = logs.usable(game, contract.assassins, contract.target)
    for log in found:
        log.contract = contract.id
    contract.stage = "submitted"
    contracts.show_status(game, contract)
    _redraw_waiting(game, contract.assassins, contract.target)
    summaries = "\n".join(f"• {logs.summary(game, log)}" for log in found)
    request = Notice(
        _GUIDANCE[contract.kind],
        title=f"For approval: {contracts.title(game, contract)}",
        fields=[*contracts.particulars(game, contract), ("Logs", summaries)],
        files=[*contract.files, *(logs.as_file(game, log) for log in found)],
        cover=SEALED_QUESTION,
    )
    contracts.check_parties(game, contract)
    note = Question("note", "What must change?", long=True, limit=900)
    approvals.ask(
        game,
        contract,
        request,
        approve=_judge.of(contract.id, True),
        reject=_judge.of(contract.id, False),
        more=[Choice("Send back", _send_back.of(contract.id), questions=[note])],
    )
    return Notice("The contract is with the Minister. I will DM you the answer.", in_place=True)


@step("clandestine.judge-contract")
def _judge(game: Game, contract_id: str, approved: bool) -> Notice:
    contract = game.need(Contract, contract_id)
    game.skip_log()
    if approved:
        contracts.approve(game, contract)
        return Notice(f"Approved as {contract.number}.")
    _close(game, contract, "The Minister refused it.")
    return Notice("Refused. Its logs can be used again.")


@step("clandestine.send-back")
def _send_back(game: Game, contract_id: str) -> Notice:
    contract = game.need(Contract, contract_id)
    contracts.free_logs(game, contract)
    contract.stage = "preparing"
    game.topics.add(PRIVATE)
    text = f"The Minister sent it back:\n{quote(game.sign(game.filled.text('note')))}"
    _redraw_waiting(game, contract.assassins, contract.target)
    reopen = Button("Open the contract", show.of(contract.id), "primary")
    returned = Notice(text, contracts.title(game, contract), controls=[reopen])
    tell_each(game, contract.assassins, returned, contract.assassins)
    game.skip_log()
    return Notice("It is back with the assassin.")


@button("clandestine.waive")
def _waive(game: Game, contract_id: str) -> Notice:
    game.require_gm("approve a contract")
    contract = game.need(Contract, contract_id)
    if contract.number:
        raise Refusal("It is already approved.")
    shown.check(game, _view(game, contract, assassin=False), _case(contract))
    return contracts.approve(game, contract)


@button("clandestine.withdraw")
def _withdraw(game: Game, contract_id: str, sure: bool) -> Notice:
    _own(game, contract_id)
    contract, actor = game.need(Contract, contract_id), game.actor_id
    if game.first(Attempt, lambda attempt: attempt.contract_id == contract.id):
        raise Refusal("An attempt is under way. Only the Minister can call it off.")
    logs_are = "Its logs stay spent." if contract.number else "It spends no log."
    question = Notice(
        f"{contract.status}. This ends it for everyone. {logs_are}",
        title=f"Withdraw the {contracts.title(game, contract)}?",
        controls=[Button("Confirm", _withdraw.of(contract.id, True), "danger")],
    )
    if not sure:
        return shown.bound(question)
    shown.check(game, shown.bound(question))
    who = "The Minister" if actor == GM else game.name_of(actor)
    return replace(_close(game, contract, f"{who} withdrew it."), in_place=True)


@button("clandestine.reveal")
def reveal(game: Game, contract_id: str, sure: bool) -> Notice:
    contract = _own(game, contract_id)
    if game.me.id not in contract.assassins or not contract.number:
        raise Refusal("Only the assassin of an approved contract can reveal its employer.")
    target, employer = game.name_of(contract.target), game.name_of(contract.employer)
    if contract.is_revealed:
        raise Refusal(f"{target} has already been told.")
    question = Notice(
        "This cannot be taken back. Your employer is not told.",
        title=f"Tell {target} that {employer} hired you?",
        controls=[Button("Reveal", reveal.of(contract.id, True), "danger")],
    )
    if not sure:
        return shown.bound(question)
    shown.check(game, shown.bound(question))
    contract.is_revealed = True
    game.topics.add(Contract.TOPIC)
    text = f"{game.me.codename} reveals who signed contract {contract.number}: **{employer}**."
    tell_each(game, [contract.target], Notice(text, title="The employer"))
    hired, about = f"{employer} hired {game.me.codename}", [employer, game.me.codename]
    casebook.learn(game, game.need(Agent, contract.target), hired, text, game.me.codename, about)
    return Notice(f"{target} now knows.", in_place=True)
