"""Clandestine Arts, as the shared mechanisms see it."""

from bot.rules.clandestine import (
    attempts,
    captives,
    contracts,
    dossier,
    duty,
    enhancers,
    guards,
    justice,
    petitions,
    registry,
    release,
    stalking,
)
from bot.rules.clandestine.attempts import Attempt
from bot.rules.clandestine.captives import Captivity
from bot.rules.clandestine.contracts import Contract
from bot.rules.clandestine.guards import Protection
from bot.rules.clandestine.rooms import Bar
from bot.rules.clandestine.sheet import Character
from bot.rules.clandestine.stalking import Stakeout
from bot.rules.clandestine.tables import ClandestineSettings, ClandestineTables
from bot.rules.kernel.campaign import Agent
from bot.rules.kernel.game import Game
from bot.rules.kernel.notices import Button, Notice
from bot.rules.kernel.ruleset import Ruleset, Sheet, Tie

_TIE_TOPICS = {
    "stalks": Stakeout.TOPIC,
    "guards": Protection.TOPIC,
    "holds": Captivity.TOPIC,
    "hires": Contract.TOPIC,
    "contract": Contract.TOPIC,
}


class ClandestineArts(Ruleset):
    key = "clandestine"
    title = "Clandestine Arts"
    colour = 0x6C3483
    command = "/aa"
    sheet = Character
    settings = ClandestineSettings
    tables = ClandestineTables
    confidential = ("/minister lift", "/minister room", f"Pressed {dossier.SEND_BACK}")
    stores = (
        "**What you say in this server's rooms may be logged**, unknown to you, by an assassin "
        "or in the transcript of an attempt."
    )
    player_help = (
        "An AA is an assassination attempt, and a KA a kidnap attempt.\n"
        "**Anyone:** `/aa character` asks for your dice, and `/aa registry` shows everyone's. "
        "`/aa contract` and `/ka contract` hire an assassin. `/aa bodyguard`, `/aa enhancer` and "
        "`/aa duty` protect you. If you are attacked, I DM you each choice.\n"
        "**Assassins:** `/aa register`, then `/aa log` on three days, then submit the contract "
        "from `/aa contracts`. Once it is approved, run `/aa attempt` or `/ka attempt` in the "
        "room. `contract:MW` is a mock war. `/aa odds` gives your chances.\n"
        "**Captives:** `/ka status`, `/ka match` and `/ka negotiate`.\n"
        "**Afterwards:** `/aa transcripts`."
    )
    gm_help = (
        "You are the Minister. Requests for dice, licences and contracts arrive here.\n"
        "`/minister room` tags a channel as a member or private room. The table starts as a "
        "member room.\n"
        "`/gm set` changes `dice`, `supernatural`, `assassin`, `xp` and `gold`. Set `time_zone` "
        "in `/campaign settings`: it dates the logs.\n"
        "`/minister licence`, `execute`, `resurrect` and `enhancer` rule on characters.\n"
        "To overrule play: `/gm desk` decides a roll or a match. `/minister contract` issues one "
        "without logs, `stop` calls off an attempt, `lift` clears cooldowns, and `free` and "
        "`extend` rule on a captive.\n"
        "To speak for an NPC in a logged room, write `Codename: text`."
    )

    def first_step(self, game: Game, agent: Agent) -> Notice:
        return Notice(
            "You start as a mortal with 2d20, and can ask the Minister for other dice. Hire an "
            "assassin with `/aa contract`, or become one with `/aa register`.",
            controls=[Button("Ask for dice", registry.ask_for_dice.of(), "primary")],
        )

    def show_sheet(self, game: Game, agent: Agent) -> Notice:
        return registry.whole_sheet(game, agent)

    def check_sheet(self, game: Game, sheet: Sheet) -> None:
        assert isinstance(sheet, Character)
        enhancers.check(game, sheet)

    def after_edit(self, game: Game) -> None:
        for sheet in game.all(Character):
            if sheet.assassin and not sheet.registration:
                justice.announce_licence(game, sheet)
            if not sheet.on_duty:
                duty.forget_shift(game, sheet.id)

    def on_exit(self, game: Game, agent: Agent) -> None:
        died, held = agent.status == "dead", captives.holding(game, agent.id)
        attempts.call_off_with(game, agent.id)
        captives.settle_exit(game, agent.id)
        petitions.withdraw(game, agent)
        duty.forget_shift(game, agent.id)
        for protection in guards.involving(game, agent.id):
            guards.end(game, protection)
        for stakeout in game.all(Stakeout, lambda each: each.assassin == agent.id):
            stalking.expire(game, stakeout.id)
        # Leaving and joining again is no way out of a contract.
        for contract in game.all(Contract):
            if agent.id in contract.assassins or (died and agent.id == contract.target):
                contracts.close(
                    game, contract, f"{agent.codename} is {'dead' if died else 'gone'}."
                )
        if died and held:
            justice.report_dead_captive(game, agent, held.kidnappers)

    def desk(self, game: Game) -> list[tuple[str, str]]:
        name = game.name_of
        sections = {
            "Contracts": [contracts.one_line(game, each) for each in game.all(Contract)],
            "Attempts": [
                f"{attempts.title(game, each)} by {game.names_of(each.assassins)}, "
                f"in <#{each.room_id}>"
                for each in game.all(Attempt)
            ],
            "Captives": [release.summary(game, each) for each in game.all(Captivity)],
            "Logs running": [
                f"{name(each.assassin)} on {name(each.target)}, in <#{each.room_id}>"
                for each in game.all(Stakeout)
            ],
            "On duty": [
                f"{name(each.id)} {duty.until(game, each.id)}"
                for each in game.all(Character, lambda sheet: sheet.on_duty)
            ],
            "Barred": [
                f"{name(each.agent)} from <#{each.room_id}> until {game.when(each.until)}"
                for each in game.all(Bar)
            ],
        }
        return [(heading, "\n".join(lines)) for heading, lines in sections.items() if lines]

    def ties(self, game: Game) -> list[Tie]:
        arrows = [(each.assassin, each.target, "stalks", "") for each in game.all(Stakeout)]
        arrows += [(p.guard, p.id, "guards", "") for p in game.all(Protection) if p.is_agreed]
        for held in game.all(Captivity):
            arrows += [(each, held.captive, "holds", "") for each in held.kidnappers]
        for contract in game.all(Contract):
            label = contract.number or f"{contract.kind.upper()}, pending"
            for assassin in contract.assassins:
                arrows.append((contract.employer, assassin, "hires", ""))
                arrows.append((assassin, contract.target, "contract", label))
        return [
            Tie(game.name_of(source), game.name_of(target), kind, label, _TIE_TOPICS[kind])
            for source, target, kind, label in dict.fromkeys(arrows)
            if source != target
        ]


RULESET = ClandestineArts()
