"""In a GM's game, nothing that the case does shows that a codename is an NPC's."""

from bot.rules.crosses.cases import beginning, generator, loaded
from bot.rules.crosses.intelligence import database
from bot.rules.crosses.missions import claims, offers
from bot.rules.crosses.models import Mission
from bot.rules.kernel.campaign import GM, Agent
from tests.crosses.cases.cased import Cased
from tests.crosses.playing import gm_set


def test_a_rival_who_hides_sends_no_mail_that_the_gm_has_not_seen():
    table = Cased(idle=0)
    from_rival = f"Mail from {table.npc_in('rival 1')}"
    table.wait(minutes=6)
    assert from_rival not in [each.title for each in table.seen_by("Heron")]
    table.press(GM, "Edit", text="Got a light?")
    assert table.seen_by("Heron")[-1].title == from_rival


def test_a_rivals_contract_plays_as_a_players_does():
    table = Cased(idle=0, mischief=100)
    while not (found := [each for each in table.all(Mission) if each.client]):
        table.wait(minutes=5)
    hired, right = table.get(Agent, found[0].holder).codename, table.case.missions["The liar"].right

    def carry_out():
        start = len(table.seen_by(hired))
        table.press(hired, "Accept")
        reply = table.act(hired, lambda game: claims.answer(game, right))
        table.press(GM, "Approve")
        table.wait()
        told = [reply, *table.seen_by(hired)[start:]]
        return [(e.title, [c.label for c in e.controls], "You were" in e.text) for e in told]

    for_the_rival = carry_out()
    client = "Owl" if hired == "Heron" else "Heron"
    table.do(client, offers.issue, hired, found[0].question, "To know", "$3,000")
    table.press(GM, "Approve")
    assert carry_out() == for_the_rival


def test_no_generated_job_points_at_someone_who_hides():
    for seed in range(20):
        case = generator.generate(str(seed), "hard", 3)
        (target,) = (job.target for job in case.missions.values() if job.target)
        assert case.parts[target].name


def test_a_licence_to_kill_does_not_list_a_rival_along_with_the_named_cast():
    table = Cased(job="assassin", target="rival 1")
    rival = table.agent(table.npc_in("rival 1"))
    assert rival.codename not in str(table.seen_by("Heron"))
    assert rival.id not in table.act("Heron", lambda game: [each.id for each in game.listed()])
    table.wait(minutes=6)
    assert table.work("Heron", "offered").target == rival.id


def test_the_papers_of_a_dead_npc_who_hid_do_not_name_them(table):
    table.act(GM, beginning.load_starter)
    fence = table.get(Agent, table.get(loaded.Progress).cast["fence"]).codename
    gm_set(table, "Heron", "computer", "1")
    gm_set(table, fence, "alive", "no")
    assert table.act("Heron", lambda game: database.search(game, fence)).fields == []
    found = table.act("Heron", lambda game: database.search(game, "the steel case"))
    assert "vault 12" in str(found) and fence not in str(found)
