"""Clandestine Arts, as the shared mechanisms see it."""

from typing import ClassVar

from bot.api import Agent, Game, Notice, Ruleset, Sheet, import_all
from bot.rules.clandestine import buttons, journal, views
from bot.rules.clandestine.attacks import attempts
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.contracting import contracts
from bot.rules.clandestine.ministry import justice, requests
from bot.rules.clandestine.models import Contract, Stakeout
from bot.rules.clandestine.npcs import ready, training
from bot.rules.clandestine.protections import duty, guards
from bot.rules.clandestine.rolls import enhancers
from bot.rules.clandestine.sheet import Character, has_walked_out, sheet_of
from bot.rules.clandestine.stalking_logs import listening, speakers, stakeouts
from bot.rules.clandestine.tables import PACES, ClandestineSettings, ClandestineTables


class ClandestineArts(Ruleset):
    key = "clandestine"
    title = "Clandestine Arts"
    colour = 0x6C3483
    reads_rooms = True
    command = "/aa"
    sheet = Character
    settings = ClandestineSettings
    tables = ClandestineTables
    stores = (
        "**What you say in this server's rooms may be logged**, unknown to you, by an assassin "
        "or in the transcript of an attempt."
    )
    paces = PACES
    pace_words: ClassVar = {
        "live": "A target gets 5 minutes to notice an assassin, and 10 for each choice or turn.",
        "post": "A target gets a day to notice an assassin, and a day for each choice or turn.",
    }
    pitch = (
        "Licensed assassins for a role-play server: hire one, shadow a target for three days, and "
        "strike in the middle of a scene. An attempt takes minutes, and the game runs for months."
    )
    solo_starts = training.STARTS
    takes_seed = False
    while_away = (
        "Your turns in a match are rolled for you, you guard nobody, and an attempt soon takes "
        "your default, unless you are its unseen assassin. None starts on you, unless the "
        "Minister has turned that protection off."
    )
    player_help = (
        "`/play` has every move as a button. Use it in the room where you mean to act.\n"
        "An AA is an assassination attempt, and a KA a kidnap attempt.\n"
        "**Anyone:** `/aa character` asks for your dice, and `/aa registry` shows everyone's. "
        "`/aa contract` and `/ka contract` hire an assassin. `/aa bodyguard`, `/aa enhancer` and "
        "`/aa duty` protect you. If you are attacked, I DM you each choice.\n"
        "**Assassins:** `/aa register`, then `/aa log` on three days, then submit the contract "
        "from `/aa contracts`. Once it is approved, run `/aa attempt` or `/ka attempt` in the "
        "room. `contract:MW` is a mock war. `/aa odds` gives your chances.\n"
        "**Tupperbox and PluralKit** count under your codename, or a name from `/aa names`.\n"
        "**Captives:** `/ka status`, `/ka match` and `/ka negotiate`.\n"
        "**Afterwards:** `/aa transcripts`."
    )
    gm_help = (
        "You are the Minister. Requests for dice, licences and contracts arrive in the GM channel, "
        "and `/play` has your rulings as buttons.\n"
        "Attempts can be made at the table. `/minister room` opens other rooms to them.\n"
        "`/gm npc` with a role such as Mark or Bodyguard makes someone who answers attempts "
        "without you. To speak for an NPC in a logged room, write `Codename: text`.\n"
        "In `/campaign settings`, choose the time zone that dates the logs, and whether a long "
        "paragraph counts as several lines.\n"
        "You can overrule anything: `/gm desk` decides a roll or a match, and `/minister contract` "
        "issues one without logs."
    )

    start_solo = staticmethod(training.start)
    next_step = staticmethod(journal.next_step)
    missions = staticmethod(journal.missions)
    npc_roles = staticmethod(ready.npc_roles)
    ready_npc = staticmethod(ready.ready_npc)
    status = staticmethod(views.status)
    show_sheet = staticmethod(views.whole_sheet)
    desk = staticmethod(views.desk)
    behind = staticmethod(views.behind)
    ties = staticmethod(views.ties)
    moves = staticmethod(buttons.for_player)
    moves_when_dead = staticmethod(buttons.for_the_dead)
    gm_moves = staticmethod(buttons.for_minister)
    on_new_deadline = staticmethod(attempts.show_new_deadline)
    after_speech = staticmethod(listening.hear_speech)

    def first_step(self, game: Game, agent: Agent) -> Notice:
        return Notice(
            f"Your dice are {sheet_of(game, agent.id).figures}. "
            "Play your scenes in the server's rooms as usual. To be an assassin, a bodyguard or "
            "someone worth kidnapping, pick a ready character, or ask for dice of your own.",
            controls=[
                ready.offer.button(style="primary"),
                requests.ask_for_dice.button(),
                justice.apply.button(),
            ],
        )

    def welcome_back(self, game: Game, agent: Agent) -> Notice:
        return Notice(
            f"{views.status(game, agent)}\nLeaving ended any contract that you had taken, and any "
            "bodyguard, shift or running log. `/play` shows what you can do."
        )

    def npc_sheet(self, game: Game, npc: Agent) -> Sheet:
        """Enhancers stay behind, since the Minister of this campaign made them."""
        kept = {"dice", "supernatural", "xp", "gold", "assassin", "registration", "temper"}
        return Character(**game.one(Character, npc.id).model_dump(include=kept))

    def kept_sheet(self, game: Game, agent: Agent) -> Sheet:
        return sheet_of(game, agent.id).model_copy(update={"on_duty": False})

    def check_sheet(self, game: Game, sheet: Sheet) -> None:
        assert isinstance(sheet, Character)
        enhancers.check(game, sheet)

    def after_edit(self, game: Game) -> None:
        for sheet in game.all(Character):
            if sheet.assassin and not sheet.registration:
                justice.announce_licence(game, sheet)
            if not sheet.on_duty:
                duty.forget_shift(game, sheet.id)
        requests.withdraw_granted(game)

    def on_exit(self, game: Game, agent: Agent) -> None:
        died, held = agent.status == "dead" or agent.died, captives.holding(game, agent.id)
        attempts.call_off_with(game, agent.id, walked_out=has_walked_out(agent))
        captives.settle_exit(game, agent.id)
        if agent.status == "dead":
            speakers.mourn(game, agent)
        requests.withdraw(game, agent, *requests.SORTS)
        duty.forget_shift(game, agent.id)
        for protection in guards.involving(game, agent.id):
            guards.end(game, protection)
        for stakeout in game.all(Stakeout, lambda each: each.assassin == agent.id):
            stakeouts.expire(game, stakeout.id)
        outcome = f"{agent.codename} is {'dead' if died else 'gone'}."
        # Leaving and joining again is no way out of a contract.
        for contract in game.all(Contract):
            if agent.id in contract.assassins or (died and agent.id == contract.target):
                contracts.close(game, contract, outcome)
        if died and held:
            justice.report_dead_captive(game, agent, held.kidnappers)


RULESET = ClandestineArts()
import_all("bot.rules.clandestine")
