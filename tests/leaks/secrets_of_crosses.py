"""The secrets of Crosses. Every agent of its demo may fight with 7, hack with 4 and rob with 8."""

from bot.rules.crosses.cases import beginning, loaded, work
from bot.rules.crosses.cases.generator import generate
from bot.rules.crosses.cases.leads import Bargain
from bot.rules.crosses.cases.scene import BROKER
from bot.rules.crosses.happenings import Read
from bot.rules.crosses.models import Duty
from bot.rules.crosses.playing import sources
from bot.rules.kernel.notices import Notice
from tests.leaks.secret import Reveal, secret, use

COPY = Reveal("a tap or a bug delivers its copy", shows="(Wire tap|Personal file bug): ")
FILE = Reveal("a hack or a botched killing shows the file", shows=r".*'s (whole|personal) file")
WAGER = Reveal(
    "a wager has another outcome",
    ruling=r"\*\*Margin .*: (.*)|(has no Personal file bug)|(has no .*, so both are told)",
)
SOONER = Reveal(
    "a stand-in answers a wager at another hour", ruling=r"\*\*Margin .*", takes_time=True
)
TOTAL = Reveal("later X's give the running total with one victim", shows=r"X+\n-# .*\n\[")
LOOT = Reveal("a thief sees the loot", shows="Success\nYou stole")
CAUGHT = Reveal("an attacker is caught in the act", shows="Caught in the act|.*'s whole file")

HACK = use("spy attack", by="b", kind="hack", target="{a}", number=4)
ROB = use("spy attack", by="b", kind="theft", target="{a}", number=8, item="wire-tap")
KILL = use("spy attack", by="b", kind="combat", target="{a}", number=7)
WAGERS = (HACK, ROB, KILL, use("spy attack", kind="confuse", target="{a}"), use("spy odds"))
DEALS = (
    use("spy trade", by="b", agent="{a}", give="$100", get="wire tap"),
    use("spy give", by="b", agent="{a}", what="$100"),
    use("spy contract", by="b", agent="{a}", reward="$100"),
)
TAPPING = (
    use("mail"),
    use("mail", by="b", text="Meet me at the ferry."),
    use("sheet"),
    use("play"),
    use("spy use", by="c", item="free-wire-tap", target="{b}"),
    use("spy use", item="de-bugger", target="{b}"),
    use("spy use", item="safe-haven"),
)


async def equip(cast, *players, **fields):
    fields = fields or {"cash": 9000, "computer": 1, "targets": cast.a.name}
    for player in players:
        for name, value in fields.items():
            await cast.gm.do("gm set", agent=player.name, field=name, value=str(value))


@secret("crosses", knowers="a", players=3, focus=TAPPING)
async def a_tap(cast, side):
    await equip(cast, cast.a, cast.b, cast.c, free_wire_tap=2, de_bugger=1, safe_haven=1)
    if side == 0:
        await cast.a.do("spy use", item="free-wire-tap", target=cast.b.name)
        await equip(cast, cast.a, free_wire_tap=2)


@secret("crosses", players=3, reveals=(COPY,), focus=TAPPING)
async def the_end_of_a_tap(cast, side):
    await equip(cast, cast.a, cast.b, free_wire_tap=2, de_bugger=1, safe_haven=1)
    await cast.a.do("spy use", item="free-wire-tap", target=cast.b.name)
    if side == 0:
        await cast.gm.do("handler untap", tapper=cast.a.name, target=cast.b.name)


@secret("crosses", knowers="ab", players=3, reveals=(COPY,), focus=TAPPING)
async def a_mail_between_others(cast, side):
    await equip(cast, cast.b, confused="no")
    if side == 0:
        await cast.a.do("mail", to=cast.b.name, text=f"Do not trust {cast.c.name}.")


@secret("crosses", knowers="a", reveals=(FILE, WAGER, LOOT), focus=(*WAGERS, *DEALS))
async def an_inventory(cast, side):
    await equip(cast, cast.b)
    await equip(cast, cast.a, wire_tap=2 * side, bail_out=1 - side, de_bugger=side)


@secret("crosses", knowers="a", focus=(*WAGERS, *DEALS))
async def why_a_theft_failed(cast, side):
    """A margin of 6 with nothing to take, or a margin of 3."""
    await equip(cast, cast.b, theft_pair=1, theft=0)
    await equip(cast, cast.a, theft_pair=2, anti_theft=3 * side, wire_tap=side)
    await cast.b.do("spy attack", kind="theft", target=cast.a.name, number=8, item="wire-tap")
    await cast.a.press("2")
    await equip(cast, cast.a, anti_theft=1, wire_tap=2)


@secret("crosses", knowers="a", reveals=(FILE, WAGER, LOOT), focus=(*WAGERS, use("spy search")))
async def a_bug(cast, side):
    await equip(cast, cast.b)
    await equip(cast, cast.a, personal_file_bug=side)
    await cast.b.do("spy search", query=cast.a.name)


@secret("crosses", knowers="a", reveals=(FILE,), focus=(*WAGERS, *DEALS))
async def a_purse(cast, side):
    await equip(cast, cast.b)
    await equip(cast, cast.a, cash=(50_000, 0)[side], xp=(0, 9)[side])


@secret("crosses", knowers="a", reveals=(FILE, WAGER), focus=WAGERS)
async def the_pairs(cast, side):
    await equip(cast, cast.b)
    pairs = {f"{name}_pair": (2, 3)[side] for name in ("combat", "mind", "hack", "theft")}
    await equip(cast, cast.a, personal_file_bug=1, **pairs)


@secret("crosses", knowers="a", reveals=(FILE, WAGER), focus=WAGERS)
async def the_defences(cast, side):
    await equip(cast, cast.b)
    await equip(cast, cast.a, defense=side, anti_hack=side, anti_theft=side, personal_file_bug=1)


@secret("crosses", knowers="a", reveals=(WAGER,), focus=WAGERS)
async def the_standing_orders(cast, side):
    await equip(cast, cast.b)
    orders = {f"{kind}_order": ("low", "high")[side] for kind in ("combat", "confuse", "theft")}
    await equip(cast, cast.a, **orders)


@secret(
    "crosses",
    knowers="a",
    reveals=(Reveal("a botched killing shows the whole file", shows=".*'s whole file"),),
    focus=(HACK, HACK, *WAGERS, *DEALS),
)
async def a_true_government(cast, side):
    await equip(cast, cast.b)
    await equip(
        cast,
        cast.a,
        profession="double agent",
        second_profession="thief",
        cover_government="French",
        government=("British", "Russian")[side],
        bad_cover="no",
    )


@secret("crosses", knowers="ab", players=3, focus=(use("spy mission"), use("spy answer")))
async def an_anonymous_client(cast, side):
    await equip(cast, cast.a, cast.b)
    terms = {"job": "Who met the ferry?", "reason": "To know", "reward": "$500", "anonymous": True}
    await (cast.a, cast.b)[side].do("spy contract", agent=cast.c.name, **terms)
    await cast.gm.press("Approve")
    await equip(cast, cast.a, cast.b)


@secret("crosses", knowers="ab", players=3, reveals=(CAUGHT, WAGER), focus=(use("spy tally"),))
async def who_attacks(cast, side):
    await equip(cast, cast.a, cast.b, theft=2, too_slow="no")
    options = {"kind": "theft", "target": cast.c.name, "number": 8, "item": "computer"}
    await (cast.a, cast.b)[side].do("spy attack", **options)


@secret(
    "crosses", knowers="ab", players=3, reveals=(TOTAL,), focus=(use("spy tally"), use("sheet"))
)
async def who_reported_a_cross(cast, side):
    await equip(cast, cast.a, cast.b, brash="no")
    await equip(cast, cast.c, safe_haven=1, persuasion=0)
    await cast.c.do("spy use", item="safe-haven")  # no earlier crosses tell the two apart
    await (cast.a, cast.b)[side].do("spy cross", offender=cast.c.name, level=2)
    await cast.gm.press("Approve")


@secret("crosses", knowers="a", reveals=(FILE,), focus=(*DEALS, use("spy steal", agent="{a}")))
async def an_offer_of_work(cast, side):
    await equip(cast, cast.b)
    if side == 0:
        await cast.gm.do("handler mission", agent=cast.a.name, question="Who?", reward="$100")


@secret("crosses", knowers="a", reveals=(SOONER,), focus=(*WAGERS, *DEALS, use("mail", to="{a}")))
async def who_is_an_npc(cast, side):
    def take_over(game):
        game.find_agent(cast.a.name).user_id = None

    await equip(cast, cast.b)
    if side == 0:
        await cast.rule(take_over)


@secret(
    "crosses",
    knowers="a",
    reveals=(SOONER,),
    focus=(*WAGERS, *DEALS, use("mail", to="{a}"), use("play"), use("campaign agents")),
)
async def who_is_away(cast, side):
    await equip(cast, cast.b)
    if side == 0:
        await cast.a.do("away")


@secret("crosses", players=3, focus=(use("play"), use("sheet"), use("spy mission")))
async def whom_the_gm_leaves_without_work(cast, side):
    def decide(game):
        game.add(Duty(id=game.find_agent(cast.a.name).id, on_call=bool(side)))

    await cast.gm.do("handler mission", agent=cast.a.name, question="Who?", reward="$100")
    await cast.gm.do("handler close", agent=cast.a.name, ending="cancel")
    await cast.rule(decide)
    await cast.gm.do("play")


THING = (
    use("spy attack", by="b", kind="theft", target="{a}", number=8, item='"Ledger"'),
    use("spy attack", by="b", kind="theft", target="{a}", number=8, item="Ledger"),
    use("spy trade", by="b", agent="{a}", give="$100", get='"Ledger"'),
    use("spy contract", by="b", agent="{a}", reward="Ledger"),
    use("handout list"),
)
HANDED = Reveal("its holder parts with it", shows=r"(?s).*([Hh]andout:? .?Ledger)")


@secret("crosses", knowers="a", reveals=(WAGER, LOOT, HANDED), focus=THING)
async def a_thing_worth_stealing(cast, side):
    await equip(cast, cast.b)
    if side == 0:
        await cast.gm.do("handout create", title="Ledger", unique=True)
        await cast.gm.do("handout give", title="Ledger", to=cast.a.name)


@secret("crosses", focus=(use("handler offer", agent="{a}"), use("spy mission"), use("play")))
async def a_drafted_mission(cast, side):
    await cast.gm.do("handler drafts")
    await cast.gm.press("Draft a mission")
    await cast.gm.fill(title="One", question="Who?", reward="$1", answer=("Tael", "Voss")[side])


# A case. Those of its people who have names are known to be NPCs.

CASE = generate("twins", "fair", 3)
FREE = next(each for each in CASE.facts if each.opens == "free")
SOLD = [each for each in CASE.facts if each.holder == BROKER and each.price == 2500]
NAMES = {role: part.name for role, part in CASE.parts.items() if part.name}
TOLD = Reveal(
    "a source tells what they know", shows=f".*(Mail from|: ) ?({'|'.join(NAMES.values())})"
)
HACKED = Reveal(
    "a hack or a theft opens a clue", shows="From .*'s sensitive file|Now in your folder"
)
PAPERS = Reveal("the dead leave their papers", shows="(?s)Database: .*papers on")
JUDGED = Reveal("an answer is judged", ruling="That is (?:right|not it)|You were right")
ENDING = Reveal("the end tells the truth", shows="(?s).*The truth")
INQUIRIES = (
    use("play"),
    use("casebook"),
    use("spy mission"),
    use("spy ask", agent=NAMES[BROKER], about="xyzzy"),
    use("spy ask", agent=NAMES[BROKER], about=SOLD[0].subject),
    *(use("spy search", query=each.title) for each in CASE.entries[::4]),
)
A_CASE = {"focus": INQUIRIES, "words": tuple(NAMES.values()), "without_gm": ("bot",)}


async def begin_case(cast, case, then=lambda _: None, *, rivals=False):
    """Rivals reason from what they find, so what they do depends on the truth."""

    def begin(game):
        parts = {
            k: e.model_copy(update={"rival": e.rival and rivals}) for k, e in case.parts.items()
        }
        beginning._run(game, case.model_copy(update={"parts": parts}))
        game.tell_gms(Notice(case.truth))
        for player in (cast.a, cast.b):
            work.deal(game, game.find_agent(player.name).id)
        then(game)

    await cast.rule(begin)


@secret("crosses", reveals=(TOLD, HACKED, PAPERS, JUDGED, ENDING), **A_CASE)
async def the_truth_of_a_case(cast, side):
    await begin_case(cast, generate("twins", "fair", 3, truth="ab"[side]))


@secret("crosses", knowers="a", reveals=(COPY, FILE), **A_CASE)
async def a_bargain(cast, side):
    def strike(game):
        broker, asker = loaded.cast_as(game, BROKER), game.find_agent(cast.a.name)
        game.add(Bargain(npc=broker.id, asker=asker.id, fact=SOLD[side].handle))
        game.tell_gms(Notice(SOLD[side].title))

    await begin_case(cast, CASE, strike)


SENT = Reveal("the GM sends the draft", shows="(?s).*Mail from .*Meet me")


@secret("crosses", reveals=(SENT,), focus=(use("gm desk"), use("inbox"), *INQUIRIES))
async def an_npcs_draft(cast, side):
    def draft(game):
        rival, text = loaded.cast_as(game, "rival 1"), f"Meet me at {('one', 'two')[side]}."
        sources.propose(game, rival, game.find_agent(cast.a.name), text)

    await begin_case(cast, CASE, draft)


ACTED_ON = Reveal("a rival acts on what they know", ruling=r"(?s)^(.*)\nWhy\n")


@secret("crosses", reveals=(ACTED_ON, HACKED, FILE), **A_CASE)
async def what_a_rival_knows(cast, side):
    def teach(game):
        game.emit(Read(loaded.cast_as(game, "rival 1"), (FREE, SOLD[0])[side].text))
        game.tell_gms(Notice(str(side)))

    await begin_case(cast, CASE, teach, rivals=True)
