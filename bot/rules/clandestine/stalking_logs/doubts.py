"""Proxied posts whose writer the bot did not see. They count once the Minister accepts them."""

from collections import defaultdict

from bot.api import GM, PRIVATE, Choice, Game, Notice, count, one_line, prompts, quote, shorten
from bot.api import step
from bot.rules.clandestine.attacks import transcripts
from bot.rules.clandestine.models import Line, Stakeout, Voice
from bot.rules.clandestine.sheet import SEALED_QUESTION, tell_each
from bot.rules.clandestine.stalking_logs import stakeouts

_MOST_QUOTED, _LONGEST_QUOTE = 10, 150


def put_to_minister(game: Game) -> None:
    """One question for each name and portrait, so that a borrower's posts are judged apart."""
    game.allow("paused")
    game.skip_log()
    for stakeout in game.all(Stakeout):
        doubted = _doubted(game, stakeout)
        asked = {prompt.role: prompt for prompt in prompts.about(game, stakeout)}
        for role, prompt in asked.items():
            if role not in doubted:
                prompts.close(game, prompt.id, "Those posts were deleted.")
        for role, lines in doubted.items():
            question = _question(game, stakeout, lines)
            if role not in asked:
                choices = [
                    Choice("Count them", _judge.of(stakeout.id, role, True), "success"),
                    Choice("Leave them out", _judge.of(stakeout.id, role, False), "danger"),
                ]
                prompts.ask(game, [GM], question, choices, about=stakeout, role=role)
            elif asked[role].notice.text != question.text:
                asked[role].notice = question
                prompts.redraw(game, asked[role])
    game.topics.add(PRIVATE)  # it quotes rooms that may be private


def _doubted(game: Game, stakeout: Stakeout) -> dict[str, list[Line]]:
    found = defaultdict(list)
    for line in transcripts.lines_of(game, stakeout.id):
        if line.unconfirmed and line.speaker in (stakeout.target, stakeout.assassin):
            found[f"{line.speaker}:{line.look}"].append(line)
    return found


def _question(game: Game, stakeout: Stakeout, lines: list[Line]) -> Notice:
    speaker, look = lines[0].speaker, lines[0].look
    name, voice = game.name_of(speaker), game.peek_at(Voice, speaker)
    have = "have" if voice and voice.looks.get(look) else "have not"
    quoted = (shorten(one_line(line.text), _LONGEST_QUOTE) for line in lines[:_MOST_QUOTED])
    return Notice(
        f"A proxy bot made {count(len(lines), 'post')} as **{name}** in <#{stakeout.room_id}>, and "
        f"I did not see who wrote them. I {have} seen {name}'s player use that name and portrait. "
        f"They would count for {game.name_of(stakeout.assassin)}'s log of "
        f"{game.name_of(stakeout.target)}.\n" + quote("\n".join(quoted)),
        title=f"Did {name} write these?",
        cover=SEALED_QUESTION,
    )


@step("clandestine.judge-proxied")
def _judge(game: Game, stakeout_id: str, role: str, accepted: bool) -> Notice:
    stakeout = game.need(Stakeout, stakeout_id)
    lines = _doubted(game, stakeout)[role]
    for line in lines:
        line.unconfirmed = False
        if not accepted:
            game.remove(line)
    stakeouts.show_new_count(game, stakeout)
    game.topics.add(PRIVATE)
    game.skip_log()
    verdict = "counts" if accepted else "leaves out"
    text = f"The Minister {verdict} {count(len(lines), 'proxied post')}. `/aa log` has the count."
    notice = Notice(text, f"Your log of {game.name_of(stakeout.target)}")
    tell_each(game, [stakeout.assassin], notice, [stakeout.assassin])
    return Notice("They count." if accepted else "They are left out.")
