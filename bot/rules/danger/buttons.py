"""The buttons on cards. They are declared here, since their moves draw those cards."""

from typing import Any

from bot.api import Button, declare
from bot.rules.danger.sheet import SCORES

BUILD = Button("Build your agent", declare("danger.build"), "primary")
SUCCESSOR = Button("New agent", declare("danger.successor"), "primary")
BRIEF = Button("Brief a mission", declare("danger.brief"), "primary")
DEAL = Button("Deal a mission", declare("danger.deal"), "primary")
LEAD_WITH = declare("danger.lead")
LEADS = [Button(f"Lead with {each.title()}", LEAD_WITH.of(each), "primary") for each in SCORES]
TROUBLE = Button("Ask for trouble", declare("danger.trouble"))
BOT_ABORTS = declare("danger.bot-aborts")
INSERT = Button("Insert your agent", declare("danger.insert"), "primary")
EVENT = Button("New event", declare("danger.event"), "primary")
BOND = Button("New Bond", declare("danger.bond"))
SCORE = Button("Scoreboard", declare("danger.score"))
RECAP = declare("danger.recap")
FINAL = Button("Final event", declare("danger.final"), "success")
ABORT = Button("Narrate the failure", declare("danger.abort"), "danger")
CHALLENGE = Button("Challenge", declare("danger.challenge").of(False), "danger")
SIGNATURE = Button("Use a Signature", CHALLENGE.call.of(True), "primary")
ALWAYS_PASS = Button("Always pass", declare("danger.standing-pass").of(True))
ASK_ME = Button("Ask me again", ALWAYS_PASS.call.of(False))


def behind(button: Button) -> dict[str, Any]:
    """The terms of the move that this button makes, and that `/play` offers under it."""
    return {"call": button.call, "label": button.label, "style": button.style}
