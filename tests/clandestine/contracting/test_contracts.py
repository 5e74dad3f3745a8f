"""From the employer's signature to the Minister's number."""

import re

from tests.clandestine.cast import BLIND, attached, transcript, upload_three


async def prepare(cast, kind="aa", **answers):
    await cast.owl.do(f"{kind} contract", target="Kestrel", assassin="Heron")
    await cast.heron.press("Accept")
    await cast.heron.press("Reason and evidence")
    return await cast.heron.fill(reason="Threats against Owl", **answers)


async def test_a_contract_from_signature_to_kill_never_shows_the_target_its_employer(cast):
    gm, heron, kestrel, owl = cast.gm, cast.heron, cast.kestrel, cast.owl
    kestrel.news()
    await owl.do("aa contract")
    await owl.fill(target=["Kestrel"], assassin=["Heron"], message="@everyone 50 gp")
    assert "**Owl** has signed it" in heron.news()
    await heron.press("Accept")
    assert "the reason, the evidence and 3 stalking logs" in await heron.press("Submit")
    await heron.press("Reason and evidence")
    await heron.fill(reason="Threats against Owl", files=("threat.txt", b"Owl dies tonight"))
    await upload_three(heron)
    assert "with the Minister" in await heron.press("Submit")
    files = await attached(gm, "For approval")
    assert files["threat.txt"] == "Owl dies tonight"
    assert sum("unverified" in name for name in files) == 3
    await cast.stage.restart()
    number = re.search(r"AA-\d{6}", await gm.press("Approve"))[0]
    assert number in heron.news()
    assert number in owl.news()
    assert kestrel.news() == ""
    assert "none yet" in await kestrel.do("aa contracts")
    assert await kestrel.suggestions("aa attempt", "contract") == ["MW"]
    assert await heron.suggestions("aa attempt", "contract") == [number, "MW"]

    await heron.do("aa attempt", contract=number[3:], statement="*strikes*")
    await cast.roll(kestrel, "Roll perception", *BLIND, 50, 45)
    text = await transcript(kestrel)
    assert f"Contract: {number}" in text
    assert "Owl" not in text + kestrel.news()
    assert "Fulfilled" in owl.news()

    await heron.do("aa contracts")
    await heron.press("Open")
    await heron.press("Reveal the employer")
    await heron.press("Reveal")
    assert f"who signed contract {number}: **Owl**" in kestrel.news()


async def test_logs_come_back_from_a_refusal_and_are_spent_by_an_approval(cast):
    await upload_three(cast.heron)
    await prepare(cast, evidence="He called me names")
    await cast.heron.press("Submit")
    await cast.gm.press("Send back")
    await cast.gm.fill(note="That is no threat")
    assert "> That is no threat" in cast.heron.news()
    await cast.heron.press("Submit")
    await cast.gm.press("Reject")
    assert "The Minister refused it" in cast.owl.news()
    assert "ready for the Minister" in await prepare(cast, evidence="I will kill you")
    await cast.heron.press("Submit")
    await cast.gm.press("Approve")
    assert "Still missing: 3 stalking logs" in await prepare(cast, "ka", purpose=["ransom"])


async def test_a_kidnapping_has_a_purpose_and_needs_no_evidence(cast):
    await upload_three(cast.heron)
    assert "Purpose: Political" in await prepare(cast, "ka", purpose=["political"])
    await cast.heron.press("Submit")
    assert re.search(r"KA-\d{6}", await cast.gm.press("Approve"))


async def test_signing_tells_nothing_of_other_contracts(cast):
    wren = await cast.add("Wren")
    first = await cast.owl.do("ka contract", target="Kestrel", assassin="Heron")
    await cast.heron.press("Decline")
    assert "Heron did not take it" in cast.owl.news()
    await cast.capture()
    assert await wren.do("ka contract", target="Kestrel", assassin="Heron") == first
    assert "Owl" not in await wren.do("aa contracts")


async def test_an_offer_lapses_and_can_be_withdrawn_or_waived(cast):
    await cast.owl.do("aa contract", target="Kestrel", assassin="Heron")
    assert "already open" in await cast.owl.do("aa contract", target="Kestrel", assassin="Heron")
    await cast.stage.wait(hours=7 * 24 + 1)
    assert "did not take it" in cast.owl.news()
    await cast.owl.do("aa contract", target="Kestrel", assassin="Heron")
    for person, label in ((cast.gm, "Approve as it is"), (cast.owl, "Withdraw")):
        await person.do("aa contracts")
        await person.press("Open")
        await person.press(label)
    await cast.owl.press("Confirm")
    news = cast.heron.news()
    assert "Approved: AA contract on Kestrel" in news
    assert "Owl withdrew it" in news
    assert "Refused and reported" in await cast.heron.do(
        "aa attempt", target="Kestrel", contract="1"
    )


async def test_who_may_work_together(cast):
    await cast.add("Wren", assassin="yes", dice="2d70")
    await cast.add("Jay", assassin="yes", dice="2d71")

    async def sign(**team):
        return await cast.owl.do("aa contract", target="Kestrel", assassin="Heron", **team)

    three = {"partner": "Wren", "second_partner": "Jay"}
    assert "holds no assassin's licence" in await sign(partner="Owl")
    assert "once" in await sign(partner="heron")
    assert "Kestrel is mortal" in await sign(partner="Wren")
    await cast.edit("Kestrel", supernatural="yes", dice="4d100")
    assert "Signed" in await sign(partner="Wren")
    assert "target with 5 dice" in await sign(**three)
    await cast.edit("Kestrel", dice="5d70")
    assert "2d70 or lower" in await sign(**three)
    await cast.edit("Jay", dice="2d70")
    assert "more sides" in await sign(**three)
    await cast.edit("Kestrel", dice="5d71")
    assert "Signed" in await sign(**three)
    team = {"assassin": "Heron", "partner": "Wren", "second_partner": "Jay"}
    assert "2 assassins at most" in await cast.issue("ka", **team)
