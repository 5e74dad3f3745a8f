"""Which character a message is by: posted plainly, or under their name by a proxy bot."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import accumulate
from typing import Annotated

from bot.api import GM, Agent, Arg, Button, Game, Notice, Refusal, button, campaign, echo, fold
from bot.api import Item, move, plain, screen, state, tidy
from bot.rules.clandestine.models import Attempt, Mourning, Voice, Watch
from bot.rules.clandestine.sheet import MOST_NAMES, Character, characters_of, sheet_of
from bot.rules.clandestine.tables import ClandestineSettings

LONGEST_NAME = 80  # Discord's, for a webhook
_MOST_LOOKS = 50
_PREFIX = re.compile(r"([^:：]{1,100})[:：](.*)")


@dataclass(frozen=True)
class Said:
    message_id: int
    user_id: int  # for a proxied post, who wrote its original, or 0
    room_id: int
    parent_id: int | None
    at: datetime
    text: str
    speaker: str = ""  # an agent's id or GM, once that is known; nobody for the dead
    name: str = ""  # that a proxied post bears
    look: str = ""  # and see `look_of`
    unconfirmed: bool = False  # proxied, and its original was never seen, as in an outage
    is_sighting: bool = True  # it surely shows the speaker in the room

    def is_news_to(self, watch: Watch) -> bool:
        is_heard = watch.covers(self.room_id, self.parent_id)
        return is_heard and watch.is_news(self.room_id, self.message_id, self.at)


def look_of(name: str, avatar: str) -> str:
    return hashlib.sha256(f"{fold(name)}/{avatar}".encode()).hexdigest()[:10]


def identify(game: Game, said: Said) -> list[Said]:
    """A plain post's parts. A `Codename:` of its author's starts a part by that character."""
    own = characters_of(game, said.user_id)
    known = dict.fromkeys(names_of(game, own), "") | names_of(game, _in_play(own))
    parts = split(said.text, known, _playing(game, said, own))
    return [replace(said, speaker=speaker, text=text) for speaker, text in parts]


def split(text: str, known: Mapping[str, str], first: str) -> list[tuple[str, str]]:
    """Speakers with their words. It is `first` who speaks, up to a line with a known prefix."""
    parts: list[tuple[str, list[str]]] = []
    bubbles = 0  # that are open
    for line in text.splitlines() or [""]:
        prefix = None if bubbles else _PREFIX.fullmatch(line)
        bubbles = max(bubbles + line.count("((") - line.count("))"), 0)
        if prefix and fold(prefix[1]) in known:
            speaker, words = known[fold(prefix[1])], prefix[2].strip()
        else:
            speaker, words = parts[-1][0] if parts else first, line
        if not parts or parts[-1][0] != speaker:
            parts.append((speaker, []))
        parts[-1][1].append(words)
    return [(speaker, "\n".join(lines).strip()) for speaker, lines in parts]


def _playing(game: Game, said: Said, own: list[Agent]) -> str:
    """The one who is in a fight there, or else the one in hand."""
    if said.user_id in game.campaign.gms:
        return GM
    living = sorted(_in_play(own), key=lambda agent: agent is not game.agent)
    here = (a for a in game.peek(Attempt) if a.covers(said.room_id, said.parent_id))
    fighters = {who for a in here if not a.awaited for who in (a.target, a.defender, *a.known)}
    if fighter := next((each for each in living if each.id in fighters), None):
        return fighter.id
    return living[0].id if living and not _is_mourning(game, living[0], said.at) else ""


def mourn(game: Game, dead: Agent) -> None:
    """For a while, their player's plain posts may be their last words."""
    settings = game.one(ClandestineSettings)
    until = game.real_now + timedelta(minutes=max(settings.presence_minutes, settings.turn_minutes))
    for other in [] if dead.is_npc else _in_play(characters_of(game, dead.user_id)):
        game.one(Voice, other.id).mourning = Mourning(dead=dead.id, entry=game.number, until=until)


def _is_mourning(game: Game, agent: Agent, at: datetime) -> bool:
    """Switching to the living one ends it, and so does a resurrection."""
    voice = game.peek_at(Voice, agent.id)
    if voice is None or (mourning := voice.mourning) is None:
        return False
    chosen = game.peek_at(campaign.InHand, mourning.dead) or game.peek_at(campaign.InHand, agent.id)
    if chosen is None or state.entry_of(chosen) > mourning.entry:
        return False
    dead = game.peek_at(Agent, mourning.dead)
    return at < mourning.until and not (dead and dead.in_play)


def ways_to_speak(game: Game, agent: Agent) -> list[Button]:
    """The living one is in hand at once, so `/play` has no switch of its own to offer."""
    is_mourning = _is_mourning(game, agent, game.real_now)
    return [Button(f"Switch to {agent.codename}", _stop_mourning.of())] if is_mourning else []


@button("clandestine.stop-mourning")
def _stop_mourning(game: Game) -> Notice:
    game.allow("paused")
    game.one(Voice, game.me.id).mourning = None
    game.skip_log()
    return Notice(f"Your plain posts count for {game.me.codename} again.")


def unmask(game: Game, said: Said) -> Said:
    """A proxied post is by the character whom it names, if their own player wrote its original."""
    own = _in_play(characters_of(game, said.user_id))
    theirs = bearer(said.name, names_of(game, own))
    named = theirs or bearer(said.name, names_of(game, _in_play(game.peek(Agent))))
    if not named:
        return replace(said, speaker=GM if said.user_id in game.campaign.gms else "")
    looks = game.one(Voice, named).looks
    if said.unconfirmed:
        player = game.need(Agent, named).user_id or next(iter(game.campaign.gms), 0)
        return replace(said, speaker=named, user_id=player, is_sighting=bool(looks.get(said.look)))
    if said.user_id:
        looks[said.look] = bool(theirs)
    if len(looks) > _MOST_LOOKS:
        del looks[min(looks, key=looks.__getitem__)]  # a borrower's, or else the oldest
    return replace(said, speaker=theirs)


def is_sole_character(game: Game, agent: Agent) -> bool:
    """Their player has had no other, so the account's posts are this one's."""
    return not agent.is_npc and len(characters_of(game, agent.user_id)) == 1


def names_of(game: Game, agents: Iterable[Agent]) -> dict[str, str]:
    """Agents' ids by each of their folded names. A codename beats another's other name."""
    sheets = {agent.id: game.peek_at(Character, agent.id) for agent in agents}
    others = {fold(name): key for key, sheet in sheets.items() if sheet for name in sheet.names}
    return others | {fold(a.codename): a.id for a in game.peek(Agent) if a.id in sheets}


def bearer(name: str, known: Mapping[str, str]) -> str:
    """Proxy bots put tags after a name, as in "Kestrel | Night Guild" or "Kestrel [she/her]"."""
    words = tidy(name[: 2 * LONGEST_NAME]).split()
    starts = zip(accumulate(map(fold, words)), [*words[1:], "|"], strict=False)
    found = [known[key] for key, after in starts if key and key in known and not after[0].isalnum()]
    return found[-1] if found else ""


@move("aa names", by="agent", label="Other names", rank=21, asks=("name",))
def other_names(game: Game, name: Annotated[str, Arg.line(LONGEST_NAME)] = "") -> Notice:
    """See, add or remove the names that you post under with Tupperbox or PluralKit

    name: One to add, as it shows above your posts. Everyone can see it in the registry
    """
    sheet = sheet_of(game, game.me.id)
    if name:
        if not fold(name):
            raise Refusal("A name needs a letter or a digit.")
        if holder := names_of(game, game.roster()).get(fold(name)):
            raise Refusal(f"{echo(name)} is already a name of {game.name_of(holder)}.")
        if len(sheet.names) >= MOST_NAMES:
            raise Refusal(f"A character has {MOST_NAMES} other names at most. Remove one first.")
        sheet.names.append(name)
    return listing(game)


@button("clandestine.names")
def listing(game: Game) -> Notice:
    items = [Item(f"1. {game.me.codename}")] + [
        Item(
            f"{place + 2}. {plain(name)}",
            controls=[Button(f"Remove name {place + 2}", _remove.of(place, look_of(name, "")))],
        )
        for place, name in enumerate(sheet_of(game, game.me.id).names)
    ]
    text = (
        "What you post through Tupperbox or PluralKit counts for this character under these "
        "names, which the registry shows."
    )
    return screen(listing.of(), "Your names", text, items, [other_names.button("Add a name")])


@button("clandestine.remove-name")
def _remove(game: Game, place: int, look: str) -> Notice:
    names = sheet_of(game, game.me.id).names
    if [look_of(name, "") for name in names[place : place + 1]] != [look]:
        raise Refusal("That list has changed. Run `/aa names` again.")
    del names[place]
    return listing(game)


def _in_play(agents: Iterable[Agent]) -> list[Agent]:
    return [agent for agent in agents if agent.in_play]
