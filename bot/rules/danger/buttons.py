"""Buttons that lead to the next move. They name their steps, whose modules draw the cards."""

from bot.rules.kernel.calls import Call
from bot.rules.kernel.notices import Button

BUILD = Button("Build your agent", Call("danger.build"), "primary")
SUCCESSOR = Button("New agent", Call("danger.successor"), "primary")
BRIEF = Button("Brief a mission", Call("danger.brief"), "primary")
INSERT = Button("Insert your agent", Call("danger.insert"), "primary")
EVENT = Button("New event", Call("danger.event"), "primary")
BOND = Button("New Bond", Call("danger.bond"))
SCORE = Button("Scoreboard", Call("danger.score"))
FINAL = Button("Final event", Call("danger.final"), "success")
ABORT = Button("Narrate the failure", Call("danger.abort"), "danger")
CHALLENGE = Button("Challenge", Call("danger.challenge", (False,)), "danger")
SIGNATURE = Button("Use a Signature", Call("danger.challenge", (True,)), "primary")
