"""What is in a casebook. Whatever the secret, someone who may not know it reads their own."""

from bot.rules.features.casebook import entries
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.notices import Notice
from bot.rules.registry import RULESETS
from tests.leaks.secret import secret, use
from tests.leaks.secrets_of_all import HIDDEN, LOOKS

SEARCHES = {
    "words": ("ferry", "purser", "Ostend"),
    "focus": (
        *(use("casebook", search=words) for words in ("ferry", "purser", "the")),
        use("casebook", acting_as="{a}"),
        use("note", text="The ferry, and {a}"),
        *LOOKS,
    ),
}


@secret(*RULESETS, knowers="a", without_gm=("bot",), **SEARCHES)
async def a_players_note(cast, side):
    await cast.b.do("note", text="The ferry is late.")
    if side == 0:
        await cast.a.do("note", text=f"{cast.b.name} paid the purser of the ferry.")


@secret("crosses", "danger", knowers="a", **SEARCHES)
async def a_clue(cast, side):
    def learn(game):
        text = f"{cast.b.name} took the ferry."
        entries.learn(game, game.find_agent(cast.a.name), "A ticket", text, "A purser", ["Ostend"])

    if side == 0:
        await cast.rule(learn)
        await cast.a.do("casebook")


@secret("crosses", "danger", **HIDDEN)
async def whether_a_name_on_the_board_is_a_hidden_npcs(cast, side):
    for actor in (cast.a, cast.b):
        await actor.do("note", text=f"Nightjar knows {cast.a.name} and {cast.b.name}.")
    if side == 0:
        await cast.gm.do("gm npc", codename="Nightjar", hidden=True)


@secret(*RULESETS, players=1, without_gm=("bot", "solo"), **SEARCHES)
async def what_an_npc_has_learned(cast, side):
    def learn(game):
        npc = game.add(Agent(codename="Nightjar", hidden=True))
        if side == 0:
            entries.learn(game, npc, "A ticket", f"{cast.a.name} took the ferry.", "A purser")
        game.tell_gms(Notice(f"Nightjar knows {1 - side} things."))

    await cast.rule(learn)
