"""A whole case from a seed. The words are in `data/cases`."""

from functools import partial

from bot.api import Dice, fold, shipped_text
from bot.rules.crosses.cases import questions
from bot.rules.crosses.cases.scene import BROKER, CULPRIT, LIAR, PLACE, Row, Scene, some, upper
from bot.rules.crosses.cases.shape import Briefing, Bulletin, Case, Fact, Lead, Part, checked
from bot.rules.crosses.cases.wording import table
from bot.rules.crosses.sheet import SpySheet

LEVELS = ("easy", "fair", "hard")
MOST_PLAYERS = 12
_SEED_LETTERS = "bcdfghjkmnpqrstvwxz23456789"


def new_seed(dice: Dice) -> str:
    """Too long to find by trying seeds until an opening matches."""
    return "".join(dice.choice(_SEED_LETTERS) for _ in range(10))


def read_seed(typed: str, usual: str = "fair") -> tuple[str, str]:
    """Its difficulty, with which it may begin, and the rest."""
    level = next((each for each in LEVELS if fold(typed).startswith(each)), "")
    return level or usual, fold(typed).removeprefix(level) or level


def generate(seed: str, level: str = "fair", players: int = 1, *, truth: str = "") -> Case:
    """Another `truth` gives the same scene with another solution."""
    scene = Scene(seed, level, players, truth or seed)
    plot, words = scene.plot, scene.words
    title, opening = scene.say(plot["titles"]), scene.say(plot["openings"])
    opening = f"{scene.say(words['dateline'])}\n\n{opening}"
    missions = {
        LIAR: questions.liar(scene),
        CULPRIT: questions.culprit(scene),
        PLACE: questions.place(scene),
    }
    news = [
        Bulletin(day=day, text=scene.say(f"{{paper}}. {text}"))
        for day, text in zip((1.5, 3.5, 5.5), plot["news"], strict=True)
    ]
    npcs, parts = _cast(scene)
    missions |= dict(questions.side_jobs(scene))
    solution = {
        "name": scene.culprit,
        "post": scene.posts[scene.culprit]["post"],
        "why": scene.say(scene.posts[scene.culprit]["why"]),
        "place": scene.place,
        "liar": scene.liar,
        "proof": scene.proof,
    }
    return checked(
        Case(
            title=title,
            opening=opening,
            seed=f"{scene.level}-{scene.seed}",
            moves=scene.terms["moves"],
            advance=scene.terms["advance"],
            truth=scene.say(f"{plot['truth']} {words['truth']}", **solution),
            won=scene.say(plot["won"], **solution),
            lost=scene.say(plot["lost"], **solution),
            codenames=shipped_text("codenames.txt").split(),
            npcs=npcs,
            parts=parts,
            orders={name: scene.say(ways) for name, ways in words["orders"].items()},
            missions=missions,
            news=news,
            briefings=_briefings(scene),
            facts=scene.facts,
            entries=scene.entries,
            handouts=scene.handouts,
        )
    )


def _cast(scene: Scene) -> tuple[dict[str, SpySheet], dict[str, Part]]:
    sheets, voices = (
        table("levels")["sheets"],
        [each for each in table("voices") if each != "plain"],
    )
    *spoken, brokers = some(scene.dice, voices, len(scene.witnesses) + 1)
    parts = {
        scene.roles[name]: Part(
            name=name,
            about=f"{upper(job)}, and a witness.",
            voice=voice,
            confidant="rival 1" * (name == scene.gossip),
        )
        for (name, job), voice in zip(scene.jobs.items(), spoken, strict=True)
    }
    npcs = {role: SpySheet(**sheets["witness"]) for role in parts}
    parts[BROKER] = Part(name=scene.broker, about=scene.say(scene.setting["broker"]), voice=brokers)
    npcs[BROKER] = SpySheet(**sheets[BROKER])
    for number, rival in enumerate(scene.terms["rivals"], 1):
        role, confidant = f"rival {number}", BROKER * (number == 1)
        parts[role] = Part(rival=True, confidant=confidant, **rival["plays"])
        npcs[role] = SpySheet(**sheets[rival["sheet"]])
    return npcs, parts


def _briefings(scene: Scene) -> list[Briefing]:
    """With company, the lists are in the players' hands, and only the broker has copies."""
    dice, words, threads = Dice(f"players {scene.seed}", 0), scene.words, [*scene.who, *scene.where]
    say = partial(scene.say_with, dice)
    held = some(dice, threads, min(len(threads), 2 * scene.players) if scene.players > 1 else 0)
    for thread in threads:
        title, about = thread.row["list"], list(thread.of)
        if thread not in held:
            scene.file(title, thread.listing, thread.row["keywords"], about=about)
            continue
        copy = Lead(about=title, ask=BROKER, serves=thread.serves)
        gone = say(words["missing"], record=title)
        scene.file(title, gone, thread.row["keywords"], tells=f"no {title}", leads=[copy])
        sold: Row = {"opens": "price", "price": scene.terms["bribe"], "about": about}
        scene.facts.append(
            Fact(title=upper(title), text=thread.listing, holder=BROKER, subject=title, **sold)
        )
    found = []
    wants = "motives" if scene.players > 1 else "lone_motives"
    secrets, motives = (some(dice, words[key], scene.players) for key in ("secrets", wants))
    for seat, (secret, motive) in enumerate(zip(secrets, motives, strict=True)):
        own = held[seat :: scene.players] or ([held[seat % len(held)]] if held else [])
        taken = [say(words["taken"], record=each.row["list"]) for each in own]
        lists = [each.listing for each in own]
        found.append(
            Briefing(
                knows="\n\n".join(f"{how}\n{text}" for how, text in zip(taken, lists, strict=True)),
                motive=say(motive),
                sensitive=[say(secret["text"]), *taken, *lists],
                subject=own[0].row["list"] if own else secret["subject"],
            )
        )
    return found
