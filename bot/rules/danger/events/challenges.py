"""Challenging the standing event or Bond. The first form to arrive gets it."""

from bot.rules.danger.agents import bonds
from bot.rules.danger.agents.signatures import signatures_ready, why_no_signature
from bot.rules.danger.events import declaring, dice, turns
from bot.rules.danger.mission import insertions
from bot.rules.danger.models import LONGEST_NARRATION, Chain, Draft, Link, Spend
from bot.rules.danger.sheet import SCORES, Character, DangerSheet, own_sheet, read_score, turn_to
from bot.rules.danger.views import buttons, scoreboard
from bot.rules.features import characters
from bot.rules.kernel.calls import button
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Form, Notice, Option, Question
from bot.rules.kernel.text import plain, quote


@button(buttons.CHALLENGE.call)
def ask(game: Game, signature: bool) -> Form:
    chain = turns.open_chain(game)

    def can(sheet: DangerSheet) -> bool:
        is_free_to = bool(sheet.agency) and not turns.obstacle(game, chain, sheet.id)
        return is_free_to and (not signature or turns.may_sign(game, chain, sheet.id))

    turn_to(game, can)
    who = game.actor_id
    if chain.spending:
        raise Refusal(f"{game.name_of(chain.last.who)} may still spend. Challenges come after.")
    _check_may_challenge(game, chain)
    if signature and chain.bond:
        raise Refusal("A Signature belongs to a score, and a Bond is rolled without one.")
    kept = _kept(game)
    cost = turns.price(game, chain, who)
    if chain.bond:
        hint = f"Anything but “{chain.last.bond_type}”."
        basis = declaring.type_question("What type instead?", hint, kept.get("type", ""))
    else:
        basis = _score_question(game, signature or chain.last.signature, cost, kept)
    narration = declaring.narration("What happens instead?", "Add a twist.", kept.get("text", ""))
    if not (signature or chain.last.signature):
        pool = dice.challenge_pool(len(chain.last.dice))
        narration = declaring.with_warning(game, narration, pool, cost)
    questions = [
        *insertions.insertion_questions(game, kept.get("insertion", "")),
        basis,
        narration,
        *([_payment_question(game, chain)] if cost else []),
        *declaring.keep_questions(game),
    ]
    turns.hold_for(game, chain, who)
    title = f"Challenge {game.name_of(chain.last.who)}"
    return Form(title, questions, _submitted.of(chain.id, len(chain.links), cost))


@button("danger.challenged")
def _submitted(game: Game, chain_id: str, links: int, quoted: int) -> Notice | None:
    chain, filled = game.get(Chain, chain_id), game.filled
    if chain is None or chain.spending or len(chain.links) != links:
        return _too_late(game, chain, links)
    _check_may_challenge(game, chain)
    cost = turns.price(game, chain, game.actor_id)
    if cost > quoted:
        raise Refusal("That challenge now costs a score point. Press **Challenge** again.")
    kept = _kept(game)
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
    if draft := game.get(Draft, link.who):
        game.remove(draft)
    declaring.note_keeping(game)
    sides = game.all(Agent, lambda agent: agent.id in (link.who, chain.last.who))
    characters.flag(game, sides, "A challenge")
    turns.roll(game, chain, link, dice.challenge_pool(len(chain.last.dice)))
    return turns.answer_if_away(game, chain)


def _kept(game: Game) -> dict[str, str]:
    draft = game.get(Draft, game.actor_id)
    return draft.texts if draft else {}


def _check_may_challenge(game: Game, chain: Chain) -> None:
    if game.actor_id != GM:
        own_sheet(game)
    if reason := turns.obstacle(game, chain, game.actor_id):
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
    text = game.sign(declaring.read_narration(game.filled.text("text")), kept.get("text", ""))
    return Link(who=game.actor_id, text=text, bond_type=bond_type)


def _too_late(game: Game, chain: Chain | None, links: int) -> Notice:
    """Each challenge's form is a new one, so the text is stored, to fill in their next."""
    kept, texts = _kept(game), {"score": game.filled.text("score")}
    for key in ("type", "text", "insertion"):
        texts[key] = game.sign(game.filled.text(key)[:LONGEST_NARRATION], kept.get(key, ""))
    game.add(Draft(id=game.actor_id, texts=texts))
    cause = "That roll was settled while you wrote."
    if chain and len(chain.links) > links:
        cause = f"{scoreboard.subject(game, chain.links[links].who)} challenged first."
    return Notice(
        f"{cause} You paid nothing, and your text is kept: it will be in the form the next "
        f"time you challenge.\n{quote(texts['text'])}",
        title="Too late",
        controls=[buttons.CHALLENGE] if chain else [],
    )
