"""A GM's preparation as one value, which another campaign can load."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Annotated, Any

from pydantic import Field

from bot.rules.features.fights import encounters
from bot.rules.features.fights.encounters import MOST_ENCOUNTERS, Encounter
from bot.rules.features.grid import board
from bot.rules.features.grid.board import MOST_MAPS, Plan
from bot.rules.features.handouts import announcements, making
from bot.rules.features.handouts.announcements import Announcement
from bot.rules.features.handouts.models import LONGEST_TEXT, LONGEST_TITLE, Handout
from bot.rules.features.mail import addressees, speech
from bot.rules.features.mail.speech import Portrait
from bot.rules.features.people import notes, roster, templates
from bot.rules.features.people.notes import Note
from bot.rules.features.people.templates import MOST_TEMPLATES, Template
from bot.rules.kernel.authors import unsigned, words
from bot.rules.kernel.campaign import PREPARATION, Agent
from bot.rules.kernel.entities import Entity, Model
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import File, Notice
from bot.rules.kernel.reading import LONGEST_SPAN
from bot.rules.kernel.repeats import Repeat
from bot.rules.kernel.text import count, plain, series


class Paper(Model):
    title: Annotated[str, words(LONGEST_TITLE, 1)]
    text: Annotated[str, words(LONGEST_TEXT)] = ""
    files: list[File] = Field(default_factory=list, max_length=1)
    unique: bool = False


class Character(Model):
    codename: str
    hidden: bool = False
    note: Annotated[str, words(notes.LONGEST)] = ""
    portrait: list[File] = Field(default_factory=list, max_length=1)
    sheet: dict[str, Any] | None = None


class News(Model):
    text: Annotated[str, words(announcements.LONGEST)] = ""
    files: list[File] = Field(default_factory=list, max_length=10)
    to: list[str] = Field(default_factory=lambda: [addressees.TABLE])
    handout: str = ""  # its title
    after: timedelta = Field(default=timedelta(), ge=timedelta(), le=LONGEST_SPAN)
    repeat: Repeat | None = None


class Story(Model):
    game: str
    handouts: list[Paper] = Field(default_factory=list, max_length=making.MOST_HANDOUTS)
    cast: list[Character] = Field(default_factory=list, max_length=roster.MOST_AGENTS)
    news: list[News] = Field(default_factory=list, max_length=announcements.MOST_WAITING)
    templates: list[Template] = Field(default_factory=list, max_length=MOST_TEMPLATES)
    encounters: list[Encounter] = Field(default_factory=list, max_length=MOST_ENCOUNTERS)
    maps: list[Plan] = Field(default_factory=list, max_length=MOST_MAPS)
    own: dict[str, Any] | None = None  # the game's own preparation, in the shape of its `story`


def save(game: Game) -> Story:
    """Nothing of the players is in it: no forgery, no note on them, no news for one of them."""
    game.require_gm("save the story")
    fields = set(Paper.model_fields)
    papers = game.all(Handout, lambda each: not each.forger)
    npcs = game.all(Agent, lambda a: a.is_npc and a.status != "left" and not a.consented_at)
    own, made = game.rules.save_story(game), game.rules.made_by_story(game)
    return Story(
        game=game.rules.key,
        handouts=[Paper(**each.model_dump(include=fields)) for each in papers],
        cast=[_character(game, npc) for npc in npcs if npc not in made],
        news=list(_news(game, made)),
        templates=[Template(name=each.name, sheet=each.sheet) for each in game.all(Template)],
        encounters=[each.encounter for each in game.all(encounters.Saved)],
        maps=[each.plan for each in game.all(board.Map)],
        own=own.model_dump(mode="json") if own else None,
    )


def left_out(game: Game) -> list[str]:
    """The news that `save` cannot take, since it is for people or cells of this campaign."""
    unsaved = (each for each in game.all(Announcement) if not _is_portable(game, each))
    return [
        f"• {plain(announcements.excerpt(game, each))}, for {addressees.described(game, each.to)}"
        for each in unsaved
    ]


def load(game: Game, story: Story) -> Notice:
    """It only adds: what the campaign has under the same name stays. The news is held."""
    game.require_gm("load a story")
    game.topics.add(PREPARATION)
    is_our_game = story.game == game.rules.key
    papers = [each for each in story.handouts if not making.original_called(game, each.title)]
    for paper in papers:
        making.add(game, Handout(**dict(paper)))
    cast = [each for each in story.cast if not game.named(each.codename)]
    npcs = [_cast(game, each) for each in cast]
    for npc, character in zip(npcs, cast, strict=True):
        _equip(game, npc, character.sheet if is_our_game else None)
    news = [each for each in story.news if _hold(game, each)]
    added = [count(len(papers), "handout"), count(len(cast), "NPC")]
    added.append(count(len(news), "announcement"))
    added += _load_fights(game, story, is_our_game)
    if is_our_game and story.own and game.rules.story:
        added.append(game.rules.load_story(game, game.rules.story.model_validate(story.own)))
    lines = [f"Added {series(filter(None, added))}."]
    if len(papers) + len(cast) < len(story.handouts) + len(story.cast):
        lines.append("Handouts and NPCs whose names you already use were left as they are.")
    if not is_our_game:
        lines.append(
            f"It was made for {plain(story.game)}, so its sheets and scenes were left out."
        )
    if news:
        lines.append("The announcements are held until you start their clocks.")
    controls = [announcements.start_button()] if news else []
    return Notice("\n".join(lines), "The story is loaded", controls=controls)


def _character(game: Game, npc: Agent) -> Character:
    portrait = game.get(Portrait, npc.id)
    return Character(
        codename=npc.codename,
        hidden=npc.hidden,
        note=game.one(Note, npc.id).text,
        portrait=portrait.files if portrait else [],
        sheet=templates.values_of(game, npc),
    )


def _news(game: Game, made: Sequence[Entity]) -> Iterator[News]:
    for each in game.all(Announcement, lambda each: each not in made):
        handout = game.get(Handout, each.handout_id)
        if _is_portable(game, each):
            after = min(max(announcements.time_left(game, each), timedelta()), LONGEST_SPAN)
            title = handout.title if handout else ""
            kept = {name: getattr(each, name) for name in ("text", "files", "to", "repeat")}
            yield News(**kept, handout=title, after=after)


def _is_portable(game: Game, news: Announcement) -> bool:
    handout = game.get(Handout, news.handout_id)
    return all(map(addressees.is_portable, news.to)) and not (handout and handout.forger)


def _cast(game: Game, character: Character) -> Agent:
    npc = roster.add_npc(game, character.codename, hidden=character.hidden)
    notes.add(game, npc, character.note)
    for picture in character.portrait:
        speech.set_portrait(game, npc, picture)
    return npc


def _equip(game: Game, npc: Agent, values: dict[str, Any] | None) -> None:
    if values is None:
        game.rules.ready_npc(game, npc, "")
    else:
        templates.give_sheet(game, npc, values)


def _load_fights(game: Game, story: Story, is_our_game: bool) -> list[str]:
    maps = [each for each in story.maps if not board.called(game, each.name)]
    kinds = [e for e in story.templates if is_our_game and not templates.called(game, e.name)]
    fights = [e for e in story.encounters if is_our_game and not encounters.called(game, e.name)]
    for plan in maps:
        board.keep(game, plan)
    for kind in kinds:
        templates.keep(game, Template(name=kind.name, sheet=kind.sheet))
    for encounter in fights:
        encounters.keep(game, encounter)
    added = ((maps, "map"), (kinds, "template"), (fights, "encounter"))
    return [count(len(found), noun) for found, noun in added if found]


def _hold(game: Game, news: News) -> bool:
    handout = making.original_called(game, news.handout)
    look = (unsigned(news.text), handout.id if handout else "")
    is_known = game.first(Announcement, lambda each: (unsigned(each.text), each.handout_id) == look)
    if is_known or not any(look):
        return False
    to = list(filter(addressees.is_portable, news.to))
    held = Announcement(text=news.text, files=news.files, to=to, delay=news.after)
    if news.repeat and not handout:
        held.repeat, held.at = news.repeat, news.repeat.after(game.real_now)
    announcements.hold(game, held).handout_id = look[1]
    return True
