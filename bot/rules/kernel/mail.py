"""A mail as it is stored, and as a game's hooks see it."""

from datetime import datetime

from bot.rules.kernel.authors import Words
from bot.rules.kernel.entities import Model, Record
from bot.rules.kernel.notices import File


class Enclosure(Model):
    """A handout, as it read when it was sent."""

    id: str
    title: Words
    text: Words
    files: list[File]
    unique: bool


class Mail(Record):
    KIND = "mail"
    sender: str  # an agent's id, or GM
    recipients: list[str]
    text: str
    files: list[File]
    sent_at: datetime
    cell: Words = ""  # its name, if it went to one
    enclosed: Enclosure | None = None
    withheld: tuple[str, ...] = ()  # the recipients who had blocked its sender
