"""A thief's figures. Only their player and the GM see them."""

from typing import Annotated

from bot.api import Sheet, words
from pydantic import Field

LONGEST_ALIBI = 200


class Thief(Sheet):
    KIND = "heist-sheet"
    loot: int = Field(default=0, ge=0)
    informer: bool = False
    alibi: Annotated[str, words(LONGEST_ALIBI)] = ""
