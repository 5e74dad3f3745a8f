"""A mission's story, told from its events: in one message, or whole in a file."""

from dataclasses import replace
from textwrap import indent
from typing import Annotated

from bot.api import GM, Arg, Button, File, Game, Notice, Refusal, Room, count, move, one_line, plain
from bot.api import play_screen, quote, shorten, unsigned
from bot.rules.danger import buttons, card, scoreboard
from bot.rules.danger.models import Beat, Link, Mission, PastMission, standing
from bot.rules.danger.scoreboard import standings, teams
from bot.rules.danger.sheet import subject

_ROOM = 3300
_EXCERPTS = (500, 200, 110)  # characters of each narration, tried in turn
_UNHEARD = "(told in a private room)"
_WEIGHTS = {"final": 9, "abort": 9, "overdrive": 8, "death": 7, "bond": 3, "insertion": 2}


def closing(game: Game, past: PastMission) -> Notice:
    whole = Button("The whole story", show.of(past.mission.number))
    told = _summary(game, past, _beats(game, past.mission, None))
    if not (game.campaign.solo and (parts := past.mission.parts)):
        return replace(told, controls=[whole])
    again = Button("Play again", play_screen.SOLO.of(game.rules.key), "primary")
    share = f"-# A friend gets this briefing with `/solo ruleset:danger seed:{parts.seed}`."
    return replace(told, text=f"{told.text}\n\n{share}", controls=[again, whole])


def snapshot(game: Game) -> PastMission:
    mission = game.one(Mission).model_copy()
    return PastMission(
        id=str(mission.number), mission=mission, standings=standings(game), teams=teams(game)
    )


def _has_story(game: Game) -> int:
    return game.one(Mission).beats


@move("danger recap", call=buttons.RECAP, label="Recap", rank=34, when=_has_story, acting_as=False)
def show(game: Game, mission: Annotated[int, Arg.between(1, 100_000)] | None = None) -> Notice:
    """Read a mission's story, with every roll in a file

    mission: Its number, if it is not the latest
    """
    latest = game.one(Mission).number
    past = game.get(PastMission, str(mission or latest))
    if past is None and mission not in (None, latest):
        raise Refusal(f"There is no mission {mission}. The latest is number {latest}.")
    past = past or snapshot(game)
    beats = _beats(game, past.mission, game.cause.user_id)
    if not beats:
        raise Refusal("Nothing has happened in this mission yet.")
    story = File.of_text(f"mission-{past.mission.number}.txt", _whole(game, past, beats))
    return replace(_summary(game, past, beats), files=[story])


def _beats(game: Game, mission: Mission, reader: int | None) -> list[Beat]:
    """As this person may read them, or the whole table if there is none."""
    beats = sorted(game.all(Beat, prefix=f"{mission.number}:"), key=lambda beat: beat.id)
    return [beat if _could_read(game, beat, reader) else _without_narration(beat) for beat in beats]


def _could_read(game: Game, beat: Beat, reader: int | None) -> bool:
    if beat.room_id is None or reader in game.campaign.gms:
        return True
    room = game.get(Room, str(beat.room_id))
    return bool(room and room.surveyed and (not room.private or reader in (room.readers or ())))


def _without_narration(beat: Beat) -> Beat:
    """Dice, points and Bonds are everyone's by the rules, wherever they were rolled."""
    beat = beat.model_copy(deep=True)
    beat.text = beat.text and _UNHEARD
    for link in beat.links:
        link.text = _UNHEARD
        for spend in link.spends:
            spend.aside = ""
    return beat


def _summary(game: Game, past: PastMission, beats: list[Beat]) -> Notice:
    mission = past.mission
    for excerpt in _EXCERPTS:
        told = {beat.id: _paragraph(game, beat, excerpt) for beat in beats}
        if sum(len(unsigned(text)) + 2 for text in told.values()) <= _ROOM:
            break
    kept, room = set(), _ROOM
    for beat in sorted(beats, key=_weight, reverse=True):
        room -= len(unsigned(told[beat.id])) + 2
        if room >= 0:
            kept.add(beat.id)
    is_as_dealt = mission.parts and mission.briefing == unsigned(mission.briefing)
    task = mission.briefing.partition("\n")[0] if is_as_dealt else mission.briefing
    parts = [quote(shorten(one_line(task), 300))] if task else []
    parts += [told[beat.id] for beat in beats if beat.id in kept]
    if len(kept) < len(beats):
        parts.append(f"*The high points: {len(kept)} of {len(beats)} moments.*")
    places = [f"{subject(game, who)} **{points}**" for who, points in past.standings.items()]
    outcome = {"completed": "Mission complete", "aborted": "Mission aborted"}
    fields = [("Mission points", " · ".join(places[:15]))]
    fields += scoreboard.team_totals(past.teams)
    fields += [("Winner", subject(game, mission.winner))] if mission.winner else []
    title = f"{outcome.get(mission.phase, 'The story so far')}: {mission.heading}"
    return Notice("\n\n".join(parts), title, fields)


def _weight(beat: Beat) -> float:
    drama = beat.points + 2 * any(link.signature for link in beat.links) + len(beat.links) / 4
    return _WEIGHTS.get(beat.kind) or min(drama, 6)


def _paragraph(game: Game, beat: Beat, excerpt: int) -> str:
    """The opening and, if a challenge overturned it, what stood in the end."""

    def said(text: str) -> str:
        return quote(shorten(one_line(text), excerpt))

    held = standing(beat.links)
    headline = f"**{plain(_headline(game, beat))}**"
    if not beat.links:
        return f"{headline}\n{said(beat.text)}" if beat.text else headline
    if beat.bond or held is None:
        return f"{headline}\n{said((held or beat.links[0]).text)}"
    opening, gain = beat.links[0], f" (+{beat.points})" if beat.points else ""
    if held is opening:
        return f"{headline}{gain}\n{said(held.text)}"
    turn = "has the last word" if held.who == opening.who else "turns it around"
    how = " with a Signature" if held.signature else ""
    twist = f"**{subject(game, held.who)} {turn}{how}**{gain}"
    return f"{headline}\n{said(opening.text)}\n\n{twist}\n{said(held.text)}"


def _headline(game: Game, beat: Beat) -> str:
    who, held = subject(game, beat.who), standing(beat.links)
    if beat.bond and held:
        worth = count(beat.points, "point")
        return f"{who} is bound to {beat.bond.name(game)}: {held.bond_type}, {worth}"
    if beat.bond:
        return f"{who} fails to bond with {beat.bond.name(game)}"
    if beat.links and held is None:
        return f"{who} runs into a complication"
    if beat.kind == "event":
        opening = beat.links[0]
        return f"{who} uses {'a Signature' if opening.signature else str(opening.score).title()}"
    lead = "the agents must abort" if beat.who == GM else f"{who} takes the lead"
    return {
        "insertion": f"{who} goes in",
        "final": f"{who} goes for the goal",
        "death": f"{who} dies",
        "overdrive": f"Overdrive: {lead}",
        "abort": "The mission fails",
    }[beat.kind]


def _whole(game: Game, past: PastMission, beats: list[Beat]) -> str:
    mission = past.mission
    parts = [one_line(mission.title) or f"Mission {mission.number}", _inset(mission.briefing)]
    for beat in beats:
        lines = [_headline(game, beat), _inset(beat.text)]
        for link in beat.links:
            lines += _link_lines(game, link, stands=link is standing(beat.links))
        if beat.points and not beat.bond:
            lines.append(f"  Scored: {count(beat.points, 'mission point')}")
        parts.append("\n".join(filter(None, lines)))
    parts.append("\n".join(f"{n:>4}  {subject(game, who)}" for who, n in past.standings.items()))
    parts.append("\n".join(f"{team.points:>4}  {one_line(team.agency)}" for team in past.teams))
    return "\n\n".join(filter(None, parts)) + "\n"


def _link_lines(game: Game, link: Link, *, stands: bool) -> list[str]:
    basis = link.bond_type or str(link.score).title() + (" Signature" if link.signature else "")
    fate = "stands" if stands else "overturned" if link.clean else "complication"
    faces = " ".join(map(str, sorted(link.dice, reverse=True)))
    lines = [f"  {subject(game, link.who)} ({basis}), dice {faces}: {fate}", _inset(link.text)]
    for spend in link.spends:
        lines += [f"    {card.spending(game, spend)}", _inset(spend.aside)]
    return lines


def _inset(text: str) -> str:
    return indent(text, "    > ", lambda line: True)
