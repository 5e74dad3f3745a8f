"""Which characters share a player, in the game that hides accounts."""

from tests.leaks.secret import secret, use

FOCUS = (
    use("mail", by="c", to="Wren"),
    use("mail", by="c", to="Wren, {a}"),
    use("mail", by="a", to="{c}"),
    use("mail", by="b", to="{c}"),
    use("away", by="a"),
    use("campaign agents", by="c"),
    use("sheet", by="c", agent="Wren"),
    use("spy attack", by="c", target="Wren"),
    use("gm remove", agent="{a}"),
)


@secret("crosses", knowers="ab", players=3, focus=FOCUS, words=("Wren",))
async def who_shares_a_player(cast, side):
    await cast.gm.do("campaign settings", setting="characters", value="2")
    player = (cast.a, cast.b)[side]
    await player.do("campaign join", codename="Wren")
    await player.press("I agree")
    (screen,) = (await player.do("play")).shown
    await player.press(next(e["label"] for e in screen.controls if "Switch" in e.get("label", "")))
