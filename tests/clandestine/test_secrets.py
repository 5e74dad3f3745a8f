"""Who may learn each secret, and who may not."""

from datetime import timedelta

import pytest

from bot.rules.clandestine.captivity import ransom
from bot.rules.clandestine.contracting import hiring, submission
from bot.rules.clandestine.ministry import justice, registry
from bot.rules.clandestine.models import Attempt, Captivity, Contract, Cooldown, Line
from bot.rules.clandestine.protections import rooms
from bot.rules.clandestine.rolls import enhancers
from bot.rules.clandestine.stalking_logs import listening
from bot.rules.clandestine.stalking_logs.speakers import Said
from bot.rules.harness import TABLE
from bot.rules.kernel.campaign import GM, Room
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.text import timestamp
from tests.clandestine.cast import BLIND
from tests.clandestine.stalking_logs.test_by_post import log, post
from tests.clandestine.table import Table

CELLAR = 77


@pytest.fixture
def table():
    table = Table()
    table.add(Room(id=str(CELLAR), private=True, readers=[]))
    return table


def test_an_enhancer_is_shown_only_with_its_bearer(table):
    table.edit("Heron", enhancer="Keen blade")
    table.ambush("aa", *BLIND)
    assert not any(secret in str(table.public()) for secret in ("Keen blade", "Heron"))
    table.roll("Heron", "Strike", 1, 1)
    assert "Keen blade" in str(table.public())


def test_the_ministers_own_enhancer_is_known_to_its_bearer_alone(table):
    table.act(GM, lambda game: enhancers.define(game, "Fang", "Heron", hits=2))
    knowers = [who for who in (GM, "Heron", "Owl") if "Fang" in table.act(who, enhancers.known)]
    assert knowers == [GM, "Heron"]


@pytest.mark.parametrize(("room", "is_told"), [(TABLE, True), (CELLAR, False)])
def test_a_refusal_gives_a_time_only_for_what_they_could_see(table, room, is_told):
    until, target = table.now + timedelta(days=1), table.agent("Kestrel").id
    table.add(Cooldown(kind="ka", target=target, until=until, room_id=room))
    table.issue("ka")
    with pytest.raises(Refusal) as refusal:
        table.attempt("ka")
    assert (timestamp(until) in str(refusal.value)) is is_told


def test_a_mock_war_is_no_probe_for_a_secret_captivity(table):
    table.capture()
    table.add(table.all(Captivity)[0].model_copy(update={"room_id": CELLAR}))
    table.attempt("aa", "MW", by="Rook")
    assert table.all(Attempt)


def test_a_contract_is_for_its_parties(table):
    table.issue("aa")
    (contract,) = table.all(Contract)
    assert contract.number in str(table.act("Owl", submission.listing))
    assert table.act("Kestrel", submission.listing) == Table().act("Kestrel", submission.listing)
    with pytest.raises(Refusal):
        table.act("Kestrel", submission.show.of(contract.id).run)
    with pytest.raises(Refusal):
        table.act("Owl", submission.reveal.of(contract.id, True).run)
    assert table.seen_by("Kestrel") == []


def test_only_the_minister_is_offered_to_approve(table):
    table.act("Owl", lambda game: hiring.hire_to_kill(game, "Kestrel", "Heron"))
    show = submission.show.of(table.all(Contract)[0].id).run
    offered = {who: [e.label for e in table.act(who, show).controls] for who in (GM, "Owl")}
    assert offered == {GM: ["Approve as it is", "Withdraw"], "Owl": ["Withdraw"]}


@pytest.mark.parametrize(("guess", "arrives"), [("Heron", True), ("Rook", False)])
def test_an_outsider_is_heard_only_if_they_name_the_kidnapper(table, guess, arrives):
    table.capture()
    table.act("Owl", lambda game: ransom.negotiate(game, "Herring", None, "Kestrel", guess))
    assert ("Herring" in str(table.seen_by("Heron"))) is arrives


def test_a_transcript_does_not_single_out_an_unseen_assassin(table):
    table.ambush("aa", *BLIND)
    for name in ("Heron", "Kestrel"):
        post(table, name, f"{name} yawns")
    assert [line.text for line in table.all(Line) if line.speaker] == ["Kestrel yawns"]


@pytest.mark.parametrize("can_open", [True, False])
def test_a_log_hears_nothing_of_a_room_that_its_assassin_is_shut_out_of(table, can_open):
    log(table, "start")
    target = table.agent("Kestrel")
    said = Said(1, target.user_id, TABLE, None, table.now, "Hush", target.id)
    admitted = [table.agent("Heron").user_id] if can_open else []
    table.act("Kestrel", lambda game: listening.hear(game, [said], admitted))
    assert bool(table.all(Line)) is can_open


def test_the_registry_lists_only_rooms_that_its_reader_sees(table):
    table.act(GM, lambda game: rooms.tag(game, CELLAR, "member"))
    shown = table.act("Owl", lambda game: registry.show(game, {TABLE}))
    assert [rooms for _, rooms in shown.fields] == [f"<#{TABLE}>"]


@pytest.mark.parametrize("hidden", [True, False])
def test_a_hidden_npc_is_executed_in_silence(table, hidden):
    table.act(GM, justice.execute.of(table.npc("Ghost", hidden=hidden).id).run)
    assert ("Ghost" not in str(table.public())) is hidden
