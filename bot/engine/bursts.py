"""A burst of mail from one sender makes one sound."""

from datetime import datetime, timedelta

from cachetools import LRUCache

from bot.rules.kernel.campaign import GM
from bot.rules.kernel.copies import replace
from bot.rules.kernel.game import Game

GAP = timedelta(minutes=5)  # of silence ends a burst, and so does an answer


class Bursts:
    """By codename and never by account, or a silence would show who shares a player."""

    def __init__(self) -> None:
        self._last: LRUCache[tuple[str, str, str], datetime] = LRUCache(20_000)

    def quieten(self, campaign_id: str, game: Game) -> None:
        for position, out in enumerate(game.outgoing):
            if not out.sender or out.withheld:
                continue
            reader = out.agent.id if out.agent else GM
            self._last.pop((campaign_id, reader, out.sender), None)
            hears = GM if out.agent and out.agent.is_npc else reader
            if out.agent and hears in out.notifies and not out.opens:
                key = campaign_id, out.sender, reader
                last, self._last[key] = self._last.get(key), game.real_now
                if last and timedelta() <= game.real_now - last < GAP:
                    others = tuple(each for each in out.notifies if each != hears)
                    game.outgoing[position] = replace(out, notifies=others)
