"""Danger Agents on the harness, without Discord."""

from bot.rules.danger import agents, buttons, insertions, missions, overrule
from bot.rules.danger.models import Chain
from bot.rules.danger.ruleset import RULESET
from bot.rules.harness import Harness
from bot.rules.kernel import prompts
from bot.rules.kernel.campaign import GM
from tests.danger.playing import SIGNATURES

PLAYERS = ("Heron", "Kestrel", "Owl", "Wren")


class Table(Harness):
    """It counts interactions: each press, and each form that is sent."""

    interactions = 0

    def __init__(self, *agencies, goal=50, inserted=True):
        super().__init__(RULESET, *PLAYERS, signs=True)
        self.act(GM, lambda game: missions.brief(game, "Ice", "Go.", goal))
        for player, agency in zip(PLAYERS, agencies or PLAYERS, strict=True):
            self.build(player, agency)
            if inserted:
                self.act(player, lambda game: insertions.insert(game, "By air."))
        self.interactions = 0

    def act(self, who, *rest, **cause):
        self.interactions += who is not None
        return super().act(who, *rest, **cause)

    def build(self, who, agency="Circus", **cause):
        typed = (agency, "4 3 3", *SIGNATURES.values())
        self.act(who, lambda game: agents.create(game, *typed), **cause)

    def abort(self):
        self.fill(GM, self.act(GM, overrule.abort), text="It sinks.")

    def challenge(self, who, *dice, button=buttons.CHALLENGE, **answers):
        self.load_dice(*dice)
        form = self.act(who, button.call.run)
        return self.fill(who, form, **{"score": "style", "text": "But no.", **answers})

    def spend(self, who, label, *dice, **answers):
        self.load_dice(*dice)
        self.press(who, label, **answers)

    def settle(self):
        self.act(GM, overrule.settle)

    def scores(self, who):
        sheet = self.sheet(who)
        return sheet.action, sheet.gadgets, sheet.style

    def event(self, who, *dice, **answers):
        self.load_dice(*dice)
        self.press(who, "New event", **{"score": "action", "text": "I act.", **answers})

    def edit(self, who, **fields):
        self.add(self.sheet(who).model_copy(update=fields))

    def open_form(self, who, label):
        (button,) = (b for b in prompts.buttons(self.waiting(who)[0]) if b.label == label)
        return self.act(who, button.call.run)

    @property
    def chain(self):
        return next(iter(self.all(Chain)), None)


def narration_of(shown):
    return next(question for question in shown.questions if question.key == "text")
