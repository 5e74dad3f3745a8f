"""Warnings, and death."""

from bot.api import PRIVATE, Agent, Choice, Game, Notice, approvals, count, move, quote, roster
from bot.api import step
from bot.rules.crosses.sheet import MOST, Managed, Paragraph, active_sheet, in_field

SENTENCE = "sentence"  # the role of the question whether they die
_FATAL_WARNING = 2


def kill(game: Game, agent: Agent, how: str) -> None:
    is_the_end = game.campaign.solo
    text = how if is_the_end else f"{how} If you start over, nothing is carried across."
    notice = Notice(text, f"{agent.codename} is dead", cover="Your agent is dead")
    game.tell(agent, notice, sounds=True)
    if not is_the_end:
        roster.offer_fresh_start(game, agent)
    roster.retire(game, agent, "dead")


@move("handler warn", by="gm", when=in_field, private=True)
def warn(game: Game, agent: Managed, reason: Paragraph) -> Notice:
    """Warn a player, such as for talking outside the bot

    agent: Who is warned
    reason: What they did
    """
    sheet, reason = active_sheet(game, agent), quote(reason)
    sheet.warnings = min(MOST, sheet.warnings + 1)
    text = f"{reason}\nAll talk of the game goes through me. From a second warning on, you may die."
    game.tell(agent, Notice(text, f"Warning {sheet.warnings} from the GM"), sounds=True)
    record = f"{agent.codename} has {count(sheet.warnings, 'warning')}."
    if sheet.warnings >= _FATAL_WARNING:
        choices = [
            Choice("Kill", _sentence.of(agent.id, True), "danger"),
            Choice("Spare", _sentence.of(agent.id, False)),
        ]
        question = Notice(f"{record}\n{reason}", f"Kill {agent.codename}?")
        approvals.ask(game, agent, question, approve=None, reject=None, more=choices, role=SENTENCE)
        record += " The GM channel asks whether they die for it."
    game.skip_log()
    return Notice(record)


@step("crosses.sentence")
def _sentence(game: Game, agent_id: str, fatal: bool) -> Notice:
    agent = game.need(Agent, agent_id)
    game.topics.add(PRIVATE)
    if not agent.in_play:
        return Notice(f"{agent.codename} is already out of play.")
    if fatal:
        kill(game, agent, "You were warned.")
    return Notice(f"{agent.codename} is {'dead' if fatal else 'spared'}.")
