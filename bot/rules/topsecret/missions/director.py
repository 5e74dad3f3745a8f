"""Top Secret on the shared runner of missions."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

from bot.api import Agent, Button, Game, Notice, Option, Question, Refusal, board, button
from bot.api import declare, effects, missions, plain, play_screen, without_gm
from bot.rules.topsecret import tables
from bot.rules.topsecret.agents import creation
from bot.rules.topsecret.combat import fight, stance, wounds
from bot.rules.topsecret.missions import helping, npcs, opposition
from bot.rules.topsecret.models import Attempt, CalledRoll, Daring, Draft, Operation, Track
from bot.rules.topsecret.rolls import attempts, called, dice, odds, tasks, tension
from bot.rules.topsecret.sheet import has_dice, players, sheet_of
from bot.rules.topsecret.tables import Approach, Mission, TopSecretSettings, TopSecretTables

PLAY_ON = declare("topsecret.play-on")


class Administrator(missions.Director[Approach]):
    approach, mission, operation, draft = Approach, Mission, Operation, Draft
    kinds = ("scene", "mission")
    gifts = tables.GIFTS

    def ready(self, game: Game, kind: str) -> Sequence[Mission]:
        found = TopSecretTables.of(game)
        return found.missions if kind == "mission" else [each.whole for each in found.scenes]

    def patience(self, game: Game) -> timedelta:
        return game.one(TopSecretSettings).patience

    # Approaches

    def attempt(self, game: Game, agent: Agent, approach: Approach, key: str) -> Notice | None:
        """One press rolls, with the best asset that suits it."""
        attempt = _attempt(game, agent, approach)
        helping.use_up(game, agent, approach)
        if daring := game.get(Daring, agent.id):
            game.remove(daring)
            attempt.fortune = True
        settle = partial(missions.settle, game, key)
        verdict = tasks.resolve(game, attempt, approach.task, None, card=game.new_id(), then=settle)
        return None if game.campaign.solo else verdict

    def call_for(self, game: Game, agent: Agent, approach: Approach, key: str) -> None:
        called.call_on(game, [agent], approach.check, key=key)

    def is_waiting(self, game: Game, key: str) -> bool:
        return game.first(CalledRoll, lambda each: each.key == key) is not None

    def fitness(self, game: Game, agent: Agent, approach: Approach) -> float:
        """Their exact chance."""
        if not approach.terms:
            return 0
        attempt = _attempt(game, agent, approach)
        first, *others = (part.sides for part in attempt.parts)
        is_impaired = bool(attempt.hindrance or sheet_of(game, agent).impaired)
        lean = dice.lean_of(impaired=is_impaired, fortune=False)
        target = tension.level(game) - attempt.bonus
        most_bursts = game.one(TopSecretSettings).most_bursts
        return float(odds.chance(first, others, lean, target, most_bursts))

    def advice(self, game: Game, best: Agent, approach: Approach) -> str:
        chance = f"{self.fitness(game, best, approach):.0%}"
        return f"best: {best.codename}, {chance}" if missions.players(game)[1:] else chance

    def make_ready(self, game: Game, agent: Agent, approach: Approach) -> None:
        if not has_dice(game, agent):
            skills = [each for each in (approach.attribute, approach.tradecraft) if each]
            best = max(creation.free(game), key=lambda each: sum(map(each.die, skills)))
            creation.become(game, best)
            game.tell(agent, creation.introduction(game, best))

    def extras(self, game: Game) -> Sequence[Button]:
        is_left = any(sheet_of(game, agent).fortune for agent in self.team(game))
        dare = [Button("Use Fortune", _dare.of(), "success")] if is_left else []
        return [*dare, *helping.buttons(game)]

    def give(self, game: Game, agents: Sequence[Agent], name: str, amount: int) -> str:
        """A mishap hurts, but only a fight kills."""
        if name == "tension":
            before, track = tension.level(game), game.one(Track)
            track.level = min(max(before + amount, dice.LUCKY), dice.HIGHEST_TENSION)
            now = tension.level(game)
            way = "📈 Tension rises" if now > before else "📉 Tension eases"
            return f"{way}: a task needs **{now}**." if now != before else ""
        lines = []
        for agent in agents:
            sheet = sheet_of(game, agent)
            if name == "fortune":
                sheet.fortune = min(max(sheet.fortune + amount, 0), 9)
                lines.append(f"🍀 **{agent.codename}** has {sheet.fortune} Fortune.")
                continue
            before = sheet.hp
            change = -amount if name == "damage" else amount
            sheet.hp = min(max(before + change, 1), max(sheet.pulse, before))
            if sheet.hp != before:
                deed = "🩸 **{}** is hurt" if sheet.hp < before else "🩹 **{}** is patched up"
                lines.append(f"{deed.format(agent.codename)}: HP {sheet.hp}/{sheet.pulse}.")
        return "\n".join(lines)

    def questions(self, game: Game) -> Sequence[Question]:
        def menu(key: str, hint: str, names: Sequence[str]) -> Question:
            options = [Option(name, name, chosen=name == names[0]) for name in names]
            return Question(key, key.capitalize(), hint, options=options)

        return [
            menu("attribute", "The attribute to roll", tables.ATTRIBUTES),
            menu("tradecraft", "The tradecraft to roll", tables.TRADECRAFTS),
            menu(
                "difficulty", "The decision die for anyone who uses no asset", tables.DIFFICULTIES
            ),
        ]

    # The stage

    def on_begin(self, game: Game, operation: missions.Operation[Approach]) -> str:
        wounds.land_on(game, None)
        if operation.scene.cast:
            self.after_part(game)
            if board.shown(game):
                board.put_away(game)
        game.one(Track).level = dice.LUCKY
        heals = operation.heals
        for agent in players(game):
            sheet = sheet_of(game, agent)
            sheet.fortune, sheet.impaired, sheet.committed = 1, False, False
            sheet.hp = max(sheet.hp, sheet.pulse) if heals else sheet.hp
            for effect in (stance.IMPAIRED.name, stance.SUBDUED.name, stance.COVER):
                effects.take(game, agent, effect)  # armor and the Administrator's own effects stay
        for daring in game.all(Daring):
            game.remove(daring)
        health = "full hit points and " if heals else ""
        return f"Everyone has {health}one Fortune for this {operation.kind}."

    def footnote(self, game: Game) -> str:
        level = tension.level(game)
        return f"Tension is up: a task needs {level}." if level > dice.LUCKY else ""

    def cast(self, game: Game, member: missions.CastMember) -> Agent:
        return npcs.cast(game, member)

    def billing(self, game: Game, npc: Agent) -> str:
        return f"{super().billing(game, npc)}: {plain(sheet_of(game, npc).role)}"

    def start_fight(
        self, game: Game, operation: missions.Operation[Approach], enemies: Sequence[Agent]
    ) -> Notice:
        team = self.team(game)
        if operation.narrated:
            enemies = opposition.fair(game, operation, team, enemies)
        return fight.start_with(game, [*team, *enemies], "", default=operation.scene.name)

    def come_round(self, game: Game, agent: Agent) -> None:
        effects.take(game, agent, stance.SUBDUED.name)

    def call_off(self, game: Game) -> None:
        """Rolls that wait are off, but damage lands."""
        wounds.call_off_contests(game)
        called.cancel(game)

    def after_part(self, game: Game) -> None:
        """Other NPCs stay in play, but fight again only if they are named."""
        wounds.settle(game)
        for npc in game.all(Agent, lambda agent: agent.is_npc and agent.in_play):
            sheet_of(game, npc).offstage = True

    def on_end(self, game: Game, operation: missions.Operation[Approach]) -> None:
        wounds.land_on(game, None)
        for agent in players(game) if game.campaign.run_by_bot else ():
            sheet_of(game, agent).committed = False
            effects.take(game, agent, stance.SUBDUED.name)

    def after_ending(self, game: Game, operation: missions.Operation[Approach]) -> Sequence[Button]:
        if game.campaign.solo and not players(game):
            without_gm.finish(game)
            return [Button("Play again", play_screen.SOLO.of(game.rules.key), "primary")]
        return onwards()


Administrator("topsecret")


def onwards() -> list[Button]:
    return [
        Button("Play a scene", PLAY_ON.of("scene"), "primary"),
        Button("Play a mission", PLAY_ON.of("mission")),
    ]


def _attempt(game: Game, agent: Agent, approach: Approach) -> Attempt:
    check = approach.check
    skills = check.attribute, check.tradecraft
    attempt = attempts.with_best_asset(game, agent, skills, check.difficulty)
    helping.add_to(game, attempt)
    return attempt


@button("topsecret.dare")
def _dare(game: Game) -> Notice:
    if not sheet_of(game, game.me).fortune:
        raise Refusal("Your Fortune is spent. It returns with the next scene.")
    if game.get(Daring, game.me.id) is None:
        game.add(Daring(id=game.me.id))
    text = "Now choose an approach. You roll its attribute die twice, and keep the higher."
    return Notice(text, controls=[Button("Keep it for a lucky escape", _think_again.of())])


@button("topsecret.think-again")
def _think_again(game: Game) -> Notice:
    game.remove(game.need(Daring, game.me.id))
    return Notice("You keep your Fortune.", in_place=True)
