"""The privacy notice. `docs/privacy.md` has the long form."""

from bot.rules.kernel.calls import declare
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.text import one_line

SHOW = declare("privacy")  # it needs no campaign, so a cog answers
BUTTON = Button("Privacy", SHOW)
DAYS_WITHOUT_A_SERVER = 30
_SECTIONS = {
    "What I store": (
        "Your Discord ID, your preferences, your agents, your moves and rolls, and the messages "
        "and files that you send me or get from me. No user name and no avatar. In Clandestine "
        "Arts, also what you say in a room while it is logged. It is on my host's machine, serves "
        "only to run your game, and goes to no other service."
    ),
    "Who reads it": (
        "Your campaign's GMs, and my host. Other players get what you send them, and what the "
        "rules hand them. A spectator may read your mail to other agents, once you have been "
        "told. A moderator reads a message that is reported. The server's owner and "
        "Administrators can open the GM channel. After the end, a debrief may publish the story."
    ),
    "How long": (
        f"Until you erase it, or its campaign is deleted. That happens by itself "
        f"{DAYS_WITHOUT_A_SERVER} days after I leave its server. Backups run out a week later."
    ),
    "Your choices": (
        "`/campaign dossier` downloads all that you have seen. `/campaign forget` erases you, even "
        "after you have left. `/safety report` reports abuse."
    ),
}


def notice(contact: str) -> Notice:
    unknown = "They have given no address. Ask the server's moderators, who added me."
    return Notice(
        title="Privacy", fields=[*_SECTIONS.items(), ("My host", one_line(contact) or unknown)]
    )
