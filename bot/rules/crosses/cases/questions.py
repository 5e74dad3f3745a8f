"""A generated case's missions, and the evidence for each.

Each witness saw one thing about the culprit, and a list says of whom that is true. The lists are
such that all the witnesses together fit nobody, and any but one fit somebody: so first find the
liar, whose story has a detail that a record shows up. Three more clues then give the place.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.api import money, series
from bot.rules.crosses.cases.scene import BROKER, CULPRIT, LIAR, PLACE, Row, Scene, some, upper
from bot.rules.crosses.cases.shape import Clue, Fact, Job, Lead, Opens, Reason
from bot.rules.crosses.cases.wording import table


def _job(scene: Scene, key: str, names: list[str], right: str, **more: Any) -> Job:
    terms = scene.words[key]
    return Job(
        question=scene.say(scene.plot.get(key) or terms["question"]),
        answer=f"{upper(right)}.",
        reward=money(terms["reward"]),
        choices=names,
        right=right,
        main=True,
        day=terms["day"],
        **more,
    )


def liar(scene: Scene) -> Job:
    subject, reasons = scene.say("{night} night"), []
    others = [each for each in scene.witnesses if each != scene.gossip]
    locks: dict[str, Opens] = dict(zip(others, scene.terms["locks"], strict=False))
    stood, then = (
        some(scene.dice, scene.words[e], len(scene.witnesses)) for e in ("stood", "then")
    )
    night, week = scene.known["night"], scene.words["nights"]
    for name, thread, check in zip(scene.witnesses, scene.who, scene.checks, strict=True):
        is_lie, (real, false) = name == scene.liar, some(scene.dice, check["values"], 2)
        claim = scene.say(check["claim"], value=(false if is_lie else real)[0])
        # With its own dice, since the two sides may have more or fewer ways of being said.
        seen = scene.say_with(scene.truth, thread.sides[thread.of[scene.culprit] ^ is_lie]["said"])
        story = f"{scene.say(stood.pop())} {claim} {scene.say(then.pop())} {seen}"
        title = f"What {name} saw"
        scene.facts.append(
            Fact(
                title=title,
                text=story,
                holder=scene.roles[name],
                subject=subject,
                keywords=("night", "see", "saw", "witness", "happened", scene.known["scene"]),
                opens=locks.get(name, "free"),
                price=scene.terms["bribe"] * (locks.get(name) == "price"),
                lie=is_lie,
                leads=[thread.lead, Lead(about=check["record"], serves=LIAR)],
                about=[upper(check["record"]), upper(thread.row["list"])],
            )
        )
        other = scene.dice.choice([each for each in week if each != night])
        filed = {night: real[1], other: false[1]}
        rows = (f"{day}: {filed[day]}." for day in week if day in filed)
        scene.file(check["record"], "\n".join([scene.say(check["text"]), *rows]), check["keywords"])
        cleared = [each for each in scene.witnesses if (each == name) != is_lie]
        reasons.append(Reason(given=[title, check["record"]], against=cleared))
        if is_lie:
            scene.proof = f"“{claim}” By {check['record']}, that was on {other}."
            reasons.append(Reason(given=["A confession"], against=cleared))
    scene.facts.append(
        Fact(
            title="A confession",
            text=scene.say(scene.words["confession"]),
            holder=scene.roles[scene.liar],
            subject=subject,
            opens="confusion",
        )
    )
    cast = "\n".join(f"• **{name}**, {job}" for name, job in scene.jobs.items())
    return _job(
        scene,
        "liar",
        scene.witnesses,
        scene.liar,
        reasons=reasons,
        leads=scene.proof,
        advice=scene.say(scene.words["liar"]["advice"], cast=cast),
        opens=[Lead(about=subject, ask=role, serves=LIAR) for role in scene.roles.values()],
    )


def culprit(scene: Scene) -> Job:
    reasons = [
        Reason(
            given=[f"What {name} saw", thread.row["list"]],
            against=thread.against(thread.of[scene.culprit]),
        )
        for name, thread in zip(scene.witnesses, scene.who, strict=True)
        if name != scene.liar
    ]
    for name, post in scene.posts.items():
        scene.file(name, scene.say(f"{post['post']} at {{scene}}. {post['file']}"), [])
    cast = "\n".join(f"• **{name}**, {post['post']}" for name, post in scene.posts.items())
    # A witness whom they never needed to ask is a lead again.
    subject = scene.say("{night} night")
    return _job(
        scene,
        "who",
        scene.suspects,
        scene.culprit,
        reasons=reasons,
        leads="Hold what each honest witness saw against its list.",
        advice=scene.say(scene.words["who"]["advice"], cast=cast),
        opens=[Lead(about=subject, ask=role, serves=CULPRIT) for role in scene.roles.values()],
    )


def place(scene: Scene) -> Job:
    words, price = scene.words["where"], scene.terms["price"]
    paper = scene.dice.choice(words["papers"])
    ways: list[tuple[str, Opens, str]] = [
        (BROKER, "price", "theft"),
        (scene.roles[scene.gossip], "trade", "tap"),
        (BROKER, "price", "hack"),
    ]
    reasons, leads = [], []
    for thread, (holder, opens, other) in zip(scene.where, ways, strict=True):
        side, subject = thread.of[scene.place], thread.row["subject"]
        said = thread.sides[side]["said"].format_map(scene.known)
        clue: Row = {"title": upper(subject), "leads": [thread.lead]}
        clue["about"] = [upper(thread.row["list"])]
        heard, noted = (scene.say(words[key], said=said) for key in ("heard", other))
        terms: Row = {"price": price} if opens == "price" else {"offence": 1}
        scene.facts.append(
            Fact(text=heard, holder=holder, subject=subject, opens=opens, **clue, **terms)
        )
        if other == "theft":
            keeper = scene.roles[scene.keeper]
            clue |= {"title": paper, "tells": subject}
            scene.handouts.append(Clue(text=noted, unique=True, holder=keeper, **clue))
        else:
            clue |= {"holder": "rival 1" if other == "tap" else BROKER, "opens": other}
            scene.facts.append(Fact(text=noted, subject=subject, **clue))
        reasons.append(Reason(given=[subject, thread.row["list"]], against=thread.against(side)))
        leads.append(Lead(about=subject, ask=holder, serves=PLACE))
    hints = {"places": series(scene.places, "or"), "keeper": scene.keeper, "note": paper}
    return _job(
        scene,
        "where",
        scene.places,
        scene.place,
        reasons=reasons,
        finale=True,
        leads="Hold each of the three clues against its list.",
        advice=scene.say(words["advice"], gossip=scene.gossip, **hints),
        opens=leads,
    )


def side_jobs(scene: Scene) -> Iterator[tuple[str, Job]]:
    """Each opens to a profession's own skill, and to anyone who pays the broker."""
    for profession, rows in table("side_jobs").items():
        row, mark = scene.dice.choice(rows), scene.dice.choice(scene.witnesses)
        choices, say = sorted(row["choices"]), partial(scene.say, mark=mark)
        right, subject = scene.truth.choice(choices), row["subject"]
        text = say(row["text"], answer=right)
        sold: Row = {"title": upper(subject), "text": text, "subject": subject}
        scene.facts.append(Fact(holder=BROKER, opens="price", price=row["price"], **sold))
        if row.get("opens") == "theft":
            scene.handouts.append(
                Clue(title=upper(subject), text=text, unique=True, holder=scene.roles[mark])
            )
        elif "opens" in row:
            scene.facts.append(
                Fact(holder=scene.roles[mark], opens=row["opens"], offence=2, **sold)
            )
        yield (
            upper(subject),
            Job(
                question=say(row["question"]),
                answer=text,
                reward=row["reward"],
                advice=say(row["advice"]),
                choices=choices,
                right=right,
                suits=[profession],
                target=scene.roles[mark]
                if row.get("kills")
                else "",  # a codename would be an NPC's
                opens=[Lead(about=subject, ask=BROKER, serves=subject)],
            ),
        )
