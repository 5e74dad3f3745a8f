from bot.rules.crosses.cases import beginning, editing, generator, loaded
from bot.rules.crosses.models import Mission
from bot.rules.crosses.ruleset import RULESET
from bot.rules.crosses.sheet import SpySheet
from bot.rules.features.waiting import pace
from bot.rules.harness import Harness
from bot.rules.kernel.campaign import GM, Agent
from bot.rules.kernel.notices import Form
from bot.rules.kernel.state import ONLY


class Cased(Harness):
    """Heron and Owl, with skills that always win, in a live case whose rivals are asleep."""

    def __init__(
        self, gm="me", level="fair", truth="", seed=0, idle=90, mischief=0, job="hacker", target=""
    ):
        super().__init__(RULESET, "Heron", "Owl", gm=gm, signs=True, seed=seed)
        self.case = case = generator.generate("fixture", level, 2, truth=truth)
        for part in case.parts.values():
            part.idle, part.mischief = idle, mischief
        for each in case.missions.values():
            each.target = each.target and (target or each.target)
        skills = {"mind_power": 9, "hacker": 9, "theft": 9, "assassin": 9}
        own = {"approved": True, "cash": 20_000, "skills": skills, "items": {"computer": 1}}
        own |= {"government": "British", "profession": job}
        self.add(*(SpySheet(id=self.agent(name).id, **own) for name in ("Heron", "Owl")))
        self.act(None, lambda game: pace.apply(game, "live"))
        self.act(None, lambda game: beginning._run(game, case))
        self.wait()

    def npc_in(self, role):
        return self.get(Agent, self.get(loaded.Progress).cast[role]).codename

    def fact(self, **wanted):
        fitting = (e for e in self.case.facts if all(getattr(e, k) == v for k, v in wanted.items()))
        return next(fitting)

    def work(self, who, stage="active"):
        own = (e for e in self.all(Mission) if (e.holder, e.stage) == (self.agent(who).id, stage))
        return next(own, None)

    def edit(self, section, number, label="Edit", **answers):
        page = self.act(GM, lambda game: editing.show_one(game, ONLY, section, number))
        reply = self.act(GM, next(e for e in page.controls if e.label == label).call.run)
        return self.fill(GM, reply, **answers) if isinstance(reply, Form) else reply

    def do(self, who, move, *given, minutes=0, **named):
        """Returns all that reaches them from it, the reply first."""
        before = len(self.seen_by(who))
        reply = self.act(who, lambda game: move(game, *given, **named))
        self.wait(minutes=minutes)
        told = [*filter(None, [reply]), *self.seen_by(who)[before:]]
        parts = (p for e in told for p in (e.title, e.text, *(text for _, text in e.fields)))
        return "\n".join(parts).replace("\n> ", "\n")
