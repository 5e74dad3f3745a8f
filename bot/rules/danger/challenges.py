"""Challenging the standing event or Bond. The first form to arrive gets it."""

from dataclasses import replace

from bot.api import GM, Agent, Form, Game, Notice, Option, Question, Refusal, button, characters
from bot.api import move, plain, quote, shown
from bot.rules.danger import bonds, buttons, card, declaring, insertions, rooms, terms, turns
from bot.rules.danger.models import LONGEST_NARRATION, Chain, Draft, Link, Spend, open_chain
from bot.rules.danger.sheet import called
from bot.rules.danger.sheet import SCORES, Character, DangerSheet, own_sheet
from bot.rules.danger.sheet import read_score, subject, turn_to
from bot.rules.danger.signatures import signatures_ready, why_no_signature
from bot.rules.danger.tables import LONGEST_NAME


def _may_challenge(game: Game) -> bool:
    chain = open_chain(game)
    _check_may_challenge(game, chain)
    return not chain.spending


@move("danger challenge", call=buttons.CHALLENGE.call, when=_may_challenge)
def challenge(game: Game, signature: bool = False) -> Form:
    """Challenge the roll on the table, as the card's button does

    signature: Use up a Signature, and ignore matches
    """
    chain = open_chain(game)

    def can(sheet: DangerSheet) -> bool:
        is_free_to = bool(sheet.agency) and not terms.obstacle(game, chain, sheet.id)
        return is_free_to and (not signature or terms.may_sign(game, chain, sheet.id))

    turn_to(game, can)
    who = game.actor_id
    shown.check(game, terms.challenge_offer(game, chain, who))
    if chain.spending:
        raise Refusal(f"{game.name_of(chain.last.who)} may still spend. Challenges come after.")
    _check_may_challenge(game, chain)
    if signature and chain.bond:
        raise Refusal("A Signature belongs to a score, and a Bond is rolled without one.")
    kept = _kept(game)
    cost = terms.price(game, chain, who)
    if chain.bond:
        hint = f"Anything but “{chain.last.bond_type}”."
        basis = Question(
            "type", "What type instead?", hint, kept.get("type", ""), limit=LONGEST_NAME
        )
    else:
        basis = _score_question(game, signature or chain.last.signature, cost, kept)
    narration = declaring.narration(
        game, "What happens instead?", "Add a twist.", kept.get("text", "")
    )
    if not (signature or chain.last.signature):
        narration = declaring.with_warning(game, narration, chain.next_pool, cost)
    questions = [
        *insertions.questions(game, kept.get("insertion", "")),
        basis,
        rooms.saying_where(game, chain.channel_id, narration),
        *([_payment_question(game, chain)] if cost else []),
        *declaring.keep_questions(game),
    ]
    turns.hold_for(game, chain, who)
    title = f"Challenge {called(game, chain.last.who)}"
    send = _submitted.of(chain.id, len(chain.links), chain.channel_id)
    return Form(title, questions, shown.bind(send, _as_offered(game, chain)))


@button("danger.challenged")
def _submitted(game: Game, chain_id: str, links: int, room: int) -> Notice | None:
    chain, filled = game.get(Chain, chain_id), game.filled
    is_current = chain and not chain.spending and len(chain.links) == links
    if not (chain and is_current and game.seen == shown.stamp(_as_offered(game, chain))):
        return _too_late(game, chain, links, room)
    _check_may_challenge(game, chain)
    (rooms.post_bond_in if chain.bond else rooms.post_in)(game, chain.channel_id)
    cost, draft = terms.price(game, chain, game.actor_id), _draft(game)
    # A private draft is signed afresh, or the debrief would withhold it wherever it was posted.
    kept = draft.texts if draft and not draft.room_id else {}
    insertions.insert_if_needed(game, kept.get("insertion", ""))
    if chain.bond:
        link = _other_type(game, chain, chain.bond, kept)
    else:
        basis, text = filled.text("score"), filled.text("text")
        link = declaring.declare(game, basis, text, zero_will_do=not cost, was=kept.get("text", ""))
    if chain.last.signature and not link.signature:
        raise Refusal("Only a Signature can challenge a Signature.")
    if cost:
        score = read_score(filled.text("pay") or link.score or "")
        own_sheet(game).lower(score)
        link.spends.append(Spend(deed="challenge", score=score))
    if draft:
        game.remove(draft)
    declaring.note_keeping(game)
    sides = game.all(Agent, lambda agent: agent.id in (link.who, chain.last.who))
    characters.flag(game, sides, "A challenge")
    turns.roll(game, chain, link, chain.next_pool)
    return turns.answer_if_away(game, chain)


def _as_offered(game: Game, chain: Chain) -> Notice:
    """What their form shows: the roll, its price to them, and whether it can kill."""
    cost = terms.price(game, chain, game.actor_id)
    is_deadly = declaring.is_deadly(game, chain.next_pool, cost)
    return card.bare(game, chain, f"{cost} {is_deadly}")


def _draft(game: Game) -> Draft | None:
    draft = game.get(Draft, game.actor_id)
    return draft if draft and draft.room_id in (None, game.cause.channel_id) else None


def _kept(game: Game) -> dict[str, str]:
    return draft.texts if (draft := _draft(game)) else {}


def _check_may_challenge(game: Game, chain: Chain) -> None:
    if game.actor_id != GM:
        own_sheet(game)
    if reason := terms.obstacle(game, chain, game.actor_id):
        raise Refusal(reason)


def _score_question(game: Game, signature: bool, cost: int, kept: dict[str, str]) -> Question:
    if not signature:
        usable = own_sheet(game).scores_left() if cost else list(SCORES)
        return declaring.score_question(game, usable, chosen=kept.get("score", ""))
    if game.actor_id == GM:
        raise Refusal("The GM has no Signatures.")
    sheet = own_sheet(game)
    if reason := why_no_signature(game, sheet, paid=bool(cost)):
        raise Refusal(reason)
    signed = signatures_ready(game, sheet, paid=bool(cost))
    return declaring.score_question(game, [], signed, kept.get("score", ""))


def _payment_question(game: Game, chain: Chain) -> Question:
    sheet = own_sheet(game)
    options = [Option(s, s.title(), f"{sheet.level(s)} left") for s in sheet.scores_left()]
    hint = "" if chain.bond else "Leave it empty to pay with the score above."
    return Question("pay", "This costs a point from", hint, "", bool(chain.bond), options=options)


def _other_type(game: Game, chain: Chain, other: Character, kept: dict[str, str]) -> Link:
    holder = game.one(DangerSheet, chain.links[0].who)
    bond_type = bonds.read_type(game, holder, other, game.filled.text("type"), kept.get("type", ""))
    if bonds.key(bond_type) == bonds.key(chain.last.bond_type):
        raise Refusal(f"A challenge names a type other than “{plain(chain.last.bond_type)}”.")
    text = declaring.narrated(game, game.filled.text("text"), kept.get("text", ""))
    return Link(who=game.actor_id, text=text, bond_type=bond_type)


def _too_late(game: Game, chain: Chain | None, links: int, room: int) -> Notice:
    """Each challenge's form is a new one, so the text is stored, to fill in their next."""
    private = rooms.private_here(game) or (room if rooms.is_inside(game, room) else None)
    sign = game.confide if private else game.sign
    kept, texts = {} if private else _kept(game), {"score": game.filled.text("score")}
    for key in ("type", "text", "insertion"):
        texts[key] = sign(game.filled.text(key)[:LONGEST_NARRATION], kept.get(key, ""))
    game.add(Draft(id=game.actor_id, texts=texts, room_id=private))
    cause = f"That roll {'or its price changed' if chain else 'was settled'} while you wrote."
    if chain and len(chain.links) > links:
        cause = f"{subject(game, chain.links[links].who)} challenged first."
    text = (
        f"{cause} You paid nothing, and your text is kept: it will be in the form the next time "
        f"you challenge in this mission{f', from <#{private}>' if private else ''}.\n"
        f"{quote(texts['text'])}"
    )
    if chain is None:
        return Notice(text, "Too late")
    now = terms.challenge_offer(game, chain, game.actor_id)
    # A roller who is still spending will change the dice, so no button can be bound to them yet.
    controls = [buttons.CHALLENGE] if chain.spending else now.controls
    return replace(now, title="Too late", text=f"{text}\n\n{now.text}", controls=controls)
