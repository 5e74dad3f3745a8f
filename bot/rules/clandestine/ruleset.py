"""Clandestine Arts, as the shared mechanisms see it."""

from bot.api import Agent, Game, Notice, Ruleset, Sheet, import_all, pick, tidy
from bot.rules.clandestine import buttons, views
from bot.rules.clandestine.attacks import attempts
from bot.rules.clandestine.captivity import captives
from bot.rules.clandestine.contracting import contracts
from bot.rules.clandestine.ministry import justice, requests
from bot.rules.clandestine.models import Contract, Stakeout
from bot.rules.clandestine.protections import duty, guards
from bot.rules.clandestine.rolls import enhancers
from bot.rules.clandestine.rolls.dice import ForumDice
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
        "You are the Minister, and `/play` has your rulings as buttons. Requests for dice, "
        "licences and contracts arrive in the GM channel.\n"
        "`/minister room` tags a channel or a forum as a member or private room. The table "
        "starts as a member room.\n"
        "`/gm set` changes `dice`, `supernatural`, `assassin`, `xp` and `gold`. Set `time_zone` "
        "in `/campaign settings`: it dates the logs. Set `count_paragraphs` if people post them.\n"
        "`/minister licence`, `/minister execute`, `/minister resurrect` and "
        "`/minister enhancer` rule on characters.\n"
        "To overrule play: `/gm desk` decides a roll or a match. `/minister contract` issues one "
        "without logs, `/minister stop` calls off an attempt, `/minister lift` clears cooldowns, "
        "and `/minister free` and `/minister extend` rule on a captive.\n"
        "To speak for an NPC in a logged room, write `Codename: text`."
    )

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
            "You start as a mortal with 2d20, and can ask the Minister for other dice. Hire an "
            "assassin with `/aa contract`, or become one with `/aa register`.",
            controls=[requests.ask_for_dice.button(style="primary"), justice.apply.button()],
        )

    def welcome_back(self, game: Game, agent: Agent) -> Notice:
        return Notice(
            f"{views.status(game, agent)}\nLeaving ended any contract that you had taken, and any "
            "bodyguard, shift or running log. `/play` shows what you can do."
        )

    def npc_roles(self, game: Game) -> list[str]:
        return ["mortal", "supernatural", "mortal assassin", "supernatural assassin"]

    def ready_npc(self, game: Game, npc: Agent, role: str) -> str:
        """`role` is such as "supernatural assassin 2d50"."""
        sheet = sheet_of(game, npc.id)
        for word in tidy(role).replace(",", " ").split():
            if dice := ForumDice.parse(word):
                sheet.dice = str(dice)
            elif (trait := pick(word, ("mortal", "supernatural", "assassin"), "role")) != "mortal":
                setattr(sheet, trait, True)
        if sheet.assassin:
            justice.announce_licence(game, sheet)
        return f"{sheet.figures}{', a licensed assassin' if sheet.assassin else ''}."

    def npc_sheet(self, game: Game, npc: Agent) -> Sheet:
        """Enhancers stay behind, since the Minister of this campaign made them."""
        kept = {"dice", "supernatural", "xp", "gold", "assassin", "registration"}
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
