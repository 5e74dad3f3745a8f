"""Players for solo cases. They have only what they are shown, and the buttons that come with it.

python -m tests.crosses.cases.players FIRST LAST    plays those seeds at each difficulty
"""

import re
import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from random import Random

from bot.rules.crosses.cases import following
from bot.rules.crosses.cases.generator import LEVELS
from bot.rules.crosses.cases.wording import table as data
from bot.rules.crosses.models import Wager
from bot.rules.crosses.ruleset import RULESET
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import Campaign
from bot.rules.kernel.errors import Refusal
from bot.rules.kernel.notices import Button, Form
from bot.rules.kernel.text import unquoted
from bot.rules.kernel.timers import Timer


class Solo:
    def __init__(self, level, seed, *, rivals=True):
        self.table = table = Harness(RULESET, seed=seed, gm="solo")
        self.name = table.start_solo("Fair", f"{level}{seed}")
        self.random, self.steps, self.letters, self._read = Random(seed), 0, [], 0
        if not rivals:
            for timer in table.all(Timer):
                if timer.id.startswith("rival:"):
                    table.act(None, lambda game, timer=timer: game.remove(timer))
        self._catch_up()

    @property
    def is_over(self):
        return self.table.get(Campaign).status == "ended"

    @property
    def ending(self):
        return next(each for each in self.letters[::-1] if "Score" in dict(each.fields))

    @property
    def has_won(self):
        return self.ending.title == "You have solved it"

    def screen(self):
        return self.table.act(self.name, following.show)

    def press(self, button, choose=None):
        """`choose` picks from the menu of a form, if the button opens one."""
        self.steps += 1
        reply = self.table.act(self.name, button.call.run)
        if isinstance(reply, Form):
            (question,) = reply.questions
            chosen = choose([option.value for option in question.options])
            self.table.fill(self.name, reply, **{question.key: chosen})
        self._catch_up()

    def _catch_up(self):
        self.table.wait()
        for prompt in self.table.waiting(self.name):
            if prompt.about.startswith(Wager.KIND):
                self.table.press(self.name, self.random.choice(prompt.choices).label)
                self.table.wait()
        new, self._read = self.table.said[self._read :], len(self.table.said)
        me = self.table.agent(self.name).id
        self.letters += [
            out.notice
            for out in new
            if out.audience == "channel" or (out.agent and out.agent.id == me)
        ]


@cache
def pattern(template, values=()):
    """What any wording of it matches."""
    parts = re.split(r"(\[[^]]*]|\{\w+})", re.sub(r"^(\[[^]]*]|\{\w+})", "", template))
    return re.compile(
        "".join(
            f"({'|'.join(values)})"
            if e == "{value}"
            else ".*?"
            if e[:1] in "[{" and e
            else re.escape(e)
            for e in parts
        ),
        re.IGNORECASE,
    )


class Reader:
    """It deduces from the words of its letters, as a person must, and never sees the case."""

    def __init__(self, letters):
        self.stories, texts = {}, []
        for each in letters:
            text = unquoted("\n".join([each.text, *(text for _, text in each.fields)]))
            texts.append(text)
            if found := re.match(r"Mail from (.*)|Database: (.*)'s papers", each.title):
                name = found[1] or found[2]
                self.stories[name] = self.stories.get(name, "") + text
        self.all = "\n".join(texts)

    def liars(self, names):
        left, night = list(names), re.search(r"will not fit (\w+)", self.all)[1]
        for name, check in ((n, c) for n in names for c in data("clues")["checks"]):
            filed = dict(check["values"])
            claimed = pattern(check["claim"], (*filed,)).search(self.stories.get(name, ""))
            if claimed and f": {filed[claimed[1]]}." in self.all:
                if f"{night}: {filed[claimed[1]]}." not in self.all:
                    return [name]
                left.remove(name)
        return left

    def narrow(self, names, sort, heard):
        for side in (side for row in data("clues")[sort] for side in row["sides"]):
            listed = re.search(rf"^{re.escape(side['listed'])}: (.*)$", self.all, re.MULTILINE)
            if listed and pattern(side["said"]).search(heard):
                names = [name for name in names if name in listed[1]]
        return names

    def possible(self, question, names, liar):
        if question == 1:
            return self.liars(names)
        if question == 3:
            return self.narrow(names, "where", self.all)
        honest = "\n".join(story for name, story in self.stories.items() if name != liar)
        return self.narrow(names, "who", honest)


def solve(game):
    """Follow the first lead until one answer is left. It buys, trades and never attacks."""
    liar = ""
    while not game.is_over:
        screen = game.screen()
        question = int(re.search(r"Question (\d)", screen.text)[1])
        names = re.search(r"One of: (.*)\.", screen.text)[1].replace("\\", "").split(", ")
        left = Reader(game.letters).possible(question, names, liar)
        buttons = [each for each in screen.controls if isinstance(each, Button)]
        if len(left) == 1:
            liar = liar or left[0]
            game.press(buttons[0], lambda _, left=left: left[0])
            continue
        assert left, "the clues contradict each other"
        for button in buttons[2:]:
            if button.label.split()[0] in ("Ask", "Search", "Pay", "Trade"):
                try:
                    game.press(button, lambda clues: clues[-1])
                    break
                except Refusal as refusal:  # it cannot pay or trade yet, or has been robbed
                    if refusal.screen:
                        game.press(refusal.screen.controls[0])
                        break
        else:
            raise AssertionError(f"no lead is left for question {question}")
    return game


def play_at_random(game, *, only_answers=False):
    while not game.is_over:
        buttons = [each for each in game.screen().controls if isinstance(each, Button)]
        with suppress(Refusal):
            button = buttons[0] if only_answers else game.random.choice(buttons[:-1])
            game.press(button, lambda options: game.random.choice(options or [""]))
    return game


def tally(level, seeds):
    """A game that a rival cuts short is played again without rivals, to see it finished."""
    found, steps = Counter(), []
    for seed in seeds:
        raced = solve(Solo(level, seed))
        whole = raced if raced.has_won else solve(Solo(level, seed, rivals=False))
        steps.append(whole.steps)
        found["finished"] += whole.has_won
        found["won"] += raced.has_won
        found["random"] += play_at_random(Solo(level, seed)).has_won
    return found, steps


if __name__ == "__main__":
    first, last = map(int, sys.argv[1:3])
    for level in sys.argv[3:] or LEVELS:
        found, steps = tally(level, range(first, last + 1))
        print(level, dict(found), f"of {len(steps)}, in {min(steps)} to {max(steps)} presses")
