"""Negotiating over a captive. Every word goes to the Minister and into the transcript."""

from collections.abc import Sequence
from typing import Annotated

from bot.api import Anyone, Arg, Button, Game, Menu, Notice, Other, Refusal, arguments, button, move
from bot.api import quote, reading, shown
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.models import Captivity, Demanded, Offer
from bot.rules.clandestine.sheet import MOST, report_same_player, sheet_of, tell_each

LONGEST_MESSAGE = 1500
MOST_MESSAGES = 1000
_HEARD = "The captive, the kidnappers, any other negotiator and the Minister read these talks."
Message = Annotated[str, Arg.prose(LONGEST_MESSAGE)]


def talks(game: Game) -> list[Captivity]:
    me = game.me.id
    return game.all(Captivity, lambda captivity: me in captivity.talkers)


# It is open to everyone, always: that somebody is held may be a secret.
@move(
    "ka negotiate",
    by="agent",
    floods=True,
    label="Bargain for someone",
    rank=55,
    asks=("captive", "kidnapper", "text", "gold"),
)
def negotiate(
    game: Game,
    text: Message,
    gold: Annotated[int, Arg.between(1, MOST)] | None = None,
    captive: Annotated[Anyone, Arg(suggest=arguments.others)] | None = None,
    kidnapper: Other | None = None,
) -> Notice:
    """Bargain over a captive, on the Minister's record. Nothing sexual may be bargained

    text: What you say
    gold: The ransom that you offer or, as the kidnapper, demand
    captive: Whom it is about, if that is not plain
    kidnapper: As an outsider: who you believe holds them
    """
    found = [each for each in talks(game) if captive is None or each.captive == captive.id]
    if captive and kidnapper and not found:
        return _intervene(game, captive.id, kidnapper.id, text, gold)
    if not found:
        raise Refusal("To bargain for someone else, name both the `captive` and their `kidnapper`.")
    if len(found) > 1:
        raise Refusal("Say whom this is about, in the `captive` option.")
    return say(game, found[0], text, gold)


def _intervene(game: Game, captive: str, kidnapper: str, text: str, gold: int | None) -> Notice:
    """A right guess and a wrong one get the same answer."""
    _check_purse(game, gold)
    captivity = captives.holding(game, captive)
    if captivity and kidnapper in captivity.kidnappers and captivity.messages < MOST_MESSAGES:
        captivity.callers = list(dict.fromkeys([*captivity.callers, game.me.id]))
        say(game, captivity, text, gold)
    else:
        game.topics.add(Captivity.TOPIC)
        guess = f"{game.name_of(kidnapper)} about {game.name_of(captive)}"
        game.log(Notice(quote(text), title=f"Undelivered negotiation, for {guess}"))
    return Notice(
        f"If {game.name_of(kidnapper)} holds {game.name_of(captive)}, your message has reached "
        f"them, and you will hear any answer. {_HEARD}",
        title="Sent",
        controls=[withdrawal(captive, gold)] if gold else [],
    )


def _check_purse(game: Game, gold: int | None) -> None:
    if gold and gold > (purse := sheet_of(game, game.me.id).gold):
        raise Refusal(f"You have only {purse:,} gp. The Minister keeps the purses.")


def say(game: Game, captivity: Captivity, text: str, gold: int | None) -> Notice:
    me = game.me
    demands = me.id in captivity.kidnappers
    _check_purse(game, None if demands else gold)
    if captivity.messages >= MOST_MESSAGES:
        raise Refusal(f"These talks have reached {MOST_MESSAGES:,} messages, the most that I log.")
    captivity.messages += 1
    _answer_callers(game, captivity)
    transcripts.write(game, captivity.id, text, me.id, game.real_now)
    listeners = [each for each in captivity.talkers if each != me.id]
    opposite = [each for each in listeners if (each in captivity.kidnappers) != demands]
    body, card = f"**{me.codename}** says:\n{quote(text)}", ""
    deal: Sequence[Button | Menu] = ()
    if gold:
        countered = [who for who in captivity.ransoms if (who in captivity.kidnappers) != demands]
        captives.drop_terms(game, captivity, [me.id, *countered])
        terms = f"{me.codename} {'demands' if demands else 'offers'} {gold:,} gp."
        captives.note(game, captivity, terms)
        body += f"\n\n**{terms}**"
        card = f"{captivity.id}:{game.new_id()}"
        captivity.ransoms[me.id] = gold
        captivity.offers[me.id] = Offer(card=card, text=body, readers=opposite)
        deal = _terms(game, captivity, me.id).controls
    title = captives.talks_title(game, captivity)
    answer = Button("Answer", _answer.of(captivity.id))
    same_side = [each for each in listeners if each not in opposite]
    tell_each(game, opposite, Notice(body, title, controls=[*deal, answer], card=card), opposite)
    tell_each(game, same_side, Notice(body, title, controls=[answer]), same_side)
    game.skip_log()
    if gold and demands:
        game.emit(Demanded(captivity, me.id))
    return Notice(_HEARD, "Sent", controls=[withdrawal(captivity.captive, gold)] if gold else [])


def _terms(game: Game, captivity: Captivity, proposer: str) -> Notice:
    """The same sum on other conditions is another offer."""
    gold, offer = captivity.ransoms[proposer], captivity.offers[proposer]
    label = f"{'Pay' if proposer in captivity.kidnappers else 'Accept'} {gold:,} gp"
    deal = [
        Button(label, settle.of(captivity.id, proposer, gold), "success"),
        Button("Turn it down", turn_down.of(captivity.id, proposer, gold), "danger"),
    ]
    return shown.bound(Notice(offer.text, captives.talks_title(game, captivity), controls=deal))


def _answer_callers(game: Game, captivity: Captivity) -> None:
    if game.me.id in (captivity.captive, *captivity.kidnappers):
        captivity.negotiators += captivity.callers
        captivity.callers = []


def withdrawal(captive: str, gold: int) -> Button:
    return Button("Withdraw my terms", shown.bind(_withdraw.of(captive), Notice(str(gold))))


@button("clandestine.withdraw-terms")
def _withdraw(game: Game, captive: str) -> Notice:
    """The answer is the same for an outsider who guessed wrong."""
    me, captivity = game.me, captives.holding(game, captive)
    game.topics.add(Captivity.TOPIC)
    if captivity and (gold := captivity.ransoms.get(me.id)):
        if me.id in captivity.talkers:  # to anyone else, a refusal would confirm their guess
            now = Notice(f"Your terms are {gold:,} gp.", controls=[withdrawal(captive, gold)])
            shown.check(game, now, Notice(str(gold)))
        captives.drop_terms(game, captivity, [me.id])
        _tell_of_lapse(game, captivity, f"{me.codename} withdraws their terms of {gold:,} gp.")
    return Notice("No terms of yours stand now.")


@button("clandestine.turn-down-terms")
def turn_down(game: Game, captivity_id: str, proposer: str, gold: int) -> Notice:
    captivity = _with_terms(game, captivity_id, proposer, gold)
    captives.drop_terms(game, captivity, [proposer])
    _answer_callers(game, captivity)
    text = f"{game.me.codename} turns down {game.name_of(proposer)}'s terms of {gold:,} gp."
    _tell_of_lapse(game, captivity, text, proposer)
    return Notice(text)


def _tell_of_lapse(game: Game, captivity: Captivity, text: str, *alerted: str) -> None:
    captives.note(game, captivity, text)
    others = [each for each in captivity.talkers if each != game.me.id]
    tell_each(game, others, Notice(text, captives.talks_title(game, captivity)), alerted)
    game.skip_log()


def _with_terms(game: Game, captivity_id: str, proposer: str, gold: int) -> Captivity:
    """Terms are for the other side to answer."""
    captivity = _own_talks(game, captivity_id)
    same_side = (proposer in captivity.kidnappers) == (game.me.id in captivity.kidnappers)
    if captivity.ransoms.get(proposer) != gold or same_side:
        raise Refusal("Those terms no longer stand.")
    shown.check(game, _terms(game, captivity, proposer))
    return captivity


def _own_talks(game: Game, captivity_id: str) -> Captivity:
    if captivity := next((each for each in talks(game) if each.id == captivity_id), None):
        return captivity
    raise Refusal("Those talks are over.")


def _gold(_game: Game, typed: str) -> int:
    gold = reading.whole_number(typed.lower().removesuffix("gps").removesuffix("gp"), "The gold")
    if not 0 <= gold <= MOST:
        raise Refusal("A ransom is 1 gp or more, and a million million at most.")
    return gold


Talks = Annotated[Captivity, Arg(read=_own_talks)]
Gold = Annotated[int, Arg(20, read=_gold)]


@move("clandestine.ask-answer", by="agent", when=talks, floods=True)
def _answer(game: Game, captivity: Talks, text: Message, gold: Gold = 0) -> Notice:
    """Negotiate

    text (You say): The captive, the kidnappers, any other negotiator and the Minister read it
    gold: What you offer or, as the kidnapper, demand
    """
    return say(game, captivity, text, gold)


@button("clandestine.deal")
def settle(game: Game, captivity_id: str, proposer: str, gold: int) -> Notice:
    captivity, me = _with_terms(game, captivity_id, proposer, gold), game.me.id
    demanded = proposer in captivity.kidnappers
    payer, payee = (me, proposer) if demanded else (proposer, me)
    purse, takings = sheet_of(game, payer), sheet_of(game, payee)
    if purse.gold < gold:
        own = f"You have only {purse.gold:,} gp."
        raise Refusal(own if demanded else f"{game.name_of(payer)} can no longer pay that.")
    purse.gold -= gold
    takings.gold = min(takings.gold + gold, MOST)
    paid = f"{game.name_of(payer)} paid {game.name_of(payee)} a ransom of {gold:,} gp"
    parties = [payer, captivity.captive, *captivity.kidnappers]
    report_same_player(game, parties, f"A ransom of {gold:,} gp")
    if payer in captivity.callers:
        captivity.negotiators.append(payer)
    return captives.free(game, captivity, f"{game.name_of(captivity.captive)} is free: {paid}.")
