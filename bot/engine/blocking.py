"""Keeps a blocked person's words from the blocker, in every letter, answer and refusal."""

from dataclasses import dataclass
from typing import TypeVar

from bot.engine import sent
from bot.engine.letters import Letter
from bot.engine.spectators import AT_THE_TABLE
from bot.rules.kernel.copies import replace
from bot.rules.kernel.errors import Refusal, UnknownName
from bot.rules.kernel.game import Game, Outgoing
from bot.rules.kernel.notices import Notice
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

    async def over_copies(self, copies: list[Letter]) -> list[Letter]:
        """A spectator's. They can compare a public post, so it must show no other codename."""
        found = []
        for each in copies:
            by_name = self.game.rules.anonymous and each.heading == AT_THE_TABLE
            hidden = await self._hidden(each.to.id, each.notice, by_name=by_name)
            left = veiled(each.notice, hidden)
            found += [] if hidden and _is_empty(left) else [replace(each, notice=left)]
        return found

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
        # Mail that gets this far brings a thing.
        return replace(
            out, as_read=left, withheld=_is_empty(left) and not (out.sender or out.opens)
        )

    async def _hidden(
        self, reader: int | None, shown: object, *, by_name: bool = False
    ) -> set[int]:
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
            if authors[entry].agent_id == block.agent_id or not by_name
        }


def _is_empty(left: Notice) -> bool:
    """Such as a tap's copy, without its words. A card may yet ask something."""
    return not (left.text or left.fields or left.files or left.card)
