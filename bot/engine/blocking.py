"""Keeps a blocked person's words from the blocker, in every letter, answer and refusal."""

from dataclasses import dataclass
from typing import TypeVar

from bot.engine import sent
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal, UnknownName
from bot.rules.kernel.game import Game, Outgoing
from bot.rules.kernel.safety import OFF_THE_RECORD, Block
from bot.rules.kernel.veil import entries_of, veiled
from bot.store.database import Database

T = TypeVar("T")


@dataclass(frozen=True)
class Veil:
    database: Database
    campaign_id: str
    game: Game

    async def over_letters(self) -> None:
        self.game.outgoing[:] = [await self._letter(out) for out in self.game.outgoing]

    async def over_reply(self, reply: T) -> T:
        """A GM reads everything, and a moderator the whole of a report."""
        if self.game.is_gm or OFF_THE_RECORD in self.game.topics:
            return reply
        return veiled(reply, await self._hidden(self.game.cause.user_id, reply))

    async def over_refusal(self, refusal: Refusal) -> None:
        refusal.args = (await self.over_reply(str(refusal)),)
        refusal.screen = await self.over_reply(refusal.screen)
        if isinstance(refusal, UnknownName):
            refusal.guesses = await self.over_reply(refusal.guesses)

    async def _letter(self, out: Outgoing) -> Outgoing:
        reader = out.agent.user_id if out.agent else out.user_id
        if out.withheld or not (hidden := await self._hidden(reader, out.notice)):
            return out
        left = veiled(out.notice, hidden)
        # Such as a tap's copy. Mail that gets this far brings a thing, and a card may ask.
        is_only_words = not (left.text or left.fields or left.files or left.card or out.sender)
        return replace(out, as_read=left, withheld=is_only_words and not out.opens)

    async def _hidden(self, reader: int | None, shown: object) -> set[int]:
        """What they typed during a block, and older words of theirs that they now send again.

        Other old words stay, or a block would be a test of who had written them.
        """
        game = self.game
        blocks = [each for each in game.peek(Block) if reader and each.by == reader]
        if not (blocks and (entries := entries_of(shown))):
            return set()
        earlier = entries - {game.number}
        authors = await sent.authors(self.database, self.campaign_id, earlier) if earlier else {}
        authors[game.number] = game.author
        acting = [each for each in blocks if each.until is None and each.covers(game.author)]
        return {
            entry
            for entry in entries & authors.keys()
            for block in blocks
            if (block.stood_at(entry) or block in acting) and block.covers(authors[entry])
        }
